#include "browser_process/navigation/principal.h"

namespace bulkhead::browser {

// https://storage.spec.whatwg.org/#storage-keys
std::optional<std::string> Principal::StorageKey() const {
  const bool is_file = url.Scheme() == "file";
  if (sandbox & kSandboxOrigin || !(is_file || url.IsHttp())) return std::nullopt;
  // A file's origin is opaque, but people expect it to find its data again.
  const std::string owner = is_file ? "file://" + url.Pathname() : origin.Serialize();
  return partition ? owner + " in " + partition->Serialize() : owner;
}

proto::FetchClient Principal::AsFetchClient() const {
  proto::FetchClient client;
  client.set_url(url.Href());
  client.set_is_opaque(origin.IsOpaque());
  client.set_is_third_party(partition.has_value());
  return client;
}

}  // namespace bulkhead::browser
