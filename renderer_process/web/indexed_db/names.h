#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "base/database_key.h"
#include "renderer_process/platform/dom_string.h"
#include "renderer_process/platform/script_object.h"

namespace bulkhead::web::idb {

// The name of a database, a store or an index travels as a key, which keeps any string whole and sorts as it does.
inline std::string EncodeName(const DomString& name) { return UnitsKey(name.ToUtf16()); }
inline DomString DecodeName(std::string_view name) { return DomString(TakeUnitsKey(name)); }

// https://w3c.github.io/IndexedDB/#create-a-sorted-name-list
class NameList final : public ScriptObject {
 public:
  explicit NameList(std::vector<std::string> names) : names_(std::move(names)) { std::ranges::sort(names_); }
  std::string_view InterfaceName() const override { return "DOMStringList"; }

  uint32_t Length() const { return names_.size(); }
  Nullable<DomString> Item(uint32_t index) const {
    return index < names_.size() ? Nullable<DomString>(DecodeName(names_[index])) : Nullable<DomString>();
  }
  bool Contains(const DomString& name) const { return std::ranges::binary_search(names_, EncodeName(name)); }

 private:
  std::vector<std::string> names_;
};

}  // namespace bulkhead::web::idb
