#pragma once

#include <v8-persistent-handle.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>

#include "renderer_process/bindings/realm.h"
#include "renderer_process/inspector/protocol.h"

namespace bulkhead::inspector {

// The values that a client holds handles to, each alive until it or its group is released.
// An id is "<document>.<world>.<number>".
class ObjectTable {
 public:
  struct Handle {
    bindings::Realm* realm;
    v8::Local<v8::Value> value;
    std::string group;
  };

  explicit ObjectTable(uint32_t document_id) : prefix_(std::to_string(document_id) + '.') {}

  std::string Add(bindings::Realm& realm, v8::Local<v8::Value> value, std::string_view group);
  Outcome<Handle> Find(std::string_view id) const;
  void Release(std::string_view id) { entries_.erase(std::string(id)); }
  void ReleaseGroup(std::string_view group);

 private:
  struct Entry {
    Persistent<bindings::Realm> realm;
    v8::Global<v8::Value> value;
    std::string group;
  };

  std::string prefix_;
  std::unordered_map<std::string, Entry> entries_;
  uint64_t last_number_ = 0;
};

}  // namespace bulkhead::inspector
