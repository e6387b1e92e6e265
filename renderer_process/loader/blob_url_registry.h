#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>

namespace bulkhead::loader {

// Immutable bytes with a MIME type, which any number of threads may share.
struct BlobData {
  std::shared_ptr<const std::string> storage;
  std::string_view bytes;  // Part of `storage`.
  std::string type;
};

// By URL, without a fragment. https://w3c.github.io/FileAPI/#BlobURLStore
using BlobUrlStore = std::map<std::string, BlobData, std::less<>>;

// Makes blobs fetchable by all the documents and workers of their origin in this renderer. A fetch that has been
// started is not affected by a later change.
class BlobUrlRegistry {
 public:
  // The URL lasts until it is revoked, or this registry goes.
  virtual void AddBlobUrl(std::string url, BlobData blob) = 0;
  virtual void RevokeBlobUrl(std::string url) = 0;

 protected:
  ~BlobUrlRegistry() = default;
};

}  // namespace bulkhead::loader
