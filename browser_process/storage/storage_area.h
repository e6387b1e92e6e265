#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "proto/browser_renderer.pb.h"

namespace bulkhead::browser {

// The master copy of one origin's localStorage, or of its sessionStorage in one tab. Keys and values are UTF-16 bytes.
class StorageArea {
 public:
  // Fills in the change's old value and version. Returns false, having done nothing, if it is far past the quota.
  bool Apply(proto::StorageChange& change);
  proto::StorageItems Snapshot() const;

 private:
  std::map<std::string, std::string> items_;
  size_t bytes_ = 0;
  uint64_t version_ = 0;
};

// By storage key.
using StorageAreas = std::map<std::string, StorageArea>;

}  // namespace bulkhead::browser
