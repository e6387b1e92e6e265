#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "renderer_process/platform/dom_string.h"
#include "renderer_process/platform/script_object.h"

namespace bulkhead::web {

class Window;

enum class StorageType : uint8_t { kLocal, kSession };

// With no key it clears all, and with no value it removes the key.
struct StorageChange {
  Nullable<DomString> key = {};
  Nullable<DomString> value = {};
};

// The way from one document's Storage objects to the master copy.
class StorageBackend {
 public:
  virtual std::vector<std::pair<DomString, DomString>> Load(StorageType type, Window& window) = 0;
  virtual void Write(StorageType type, const StorageChange& change) = 0;

 protected:
  ~StorageBackend() = default;
};

}  // namespace bulkhead::web
