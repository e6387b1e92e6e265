#pragma once

#include <expected>
#include <functional>
#include <optional>

#include "base/thread.h"
#include "network_service/cache/response_store.h"
#include "proto/renderer_network.pb.h"

namespace bulkhead::network {

// How one request may use the cache.
struct CacheAccess {
  // The site that the user is visiting. No site finds what another has stored, so timing tells it no history.
  std::string partition;
  bool has_credentials = false;
  bool is_for_child_frame = false;
  proto::StartFetch::Cache mode = proto::StartFetch::DEFAULT;
};

// One browser context's HTTP cache. Its store lives on the `cache` thread, which starts with the first response that
// is worth keeping. https://fetch.spec.whatwg.org/#http-network-or-cache-fetch
class HttpCache {
 public:
  using TransferOrError = std::expected<std::unique_ptr<Transfer>, std::string>;
  using Network = std::function<TransferOrError(HttpRequest, TransferClient&)>;

  explicit HttpCache(Network network) : network_(std::move(network)) {}

  // The transfer must not outlive the cache.
  TransferOrError StartTransfer(HttpRequest request, const CacheAccess& access, TransferClient& client);
  void Clear() { EraseByPrefix(""); }

 private:
  class CachingTransfer;
  static constexpr size_t kBudget = 32 << 20;
  static constexpr size_t kMaxBodySize = kBudget / 4;

  void Find(std::string key, std::move_only_function<void(ResponseStore::Response)> reply);
  void Put(std::string key, StoredResponse response);
  void EraseByPrefix(std::string prefix);

  Network network_;
  ResponseStore store_{kBudget};
  std::optional<Thread> thread_;
};

}  // namespace bulkhead::network
