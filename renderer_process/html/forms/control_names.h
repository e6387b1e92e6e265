#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_set>

#include "renderer_process/dom/element.h"

namespace bulkhead::html {

// The ids and names that a document's controls have ever had. A control's name hides its form's members, so each use of
// one, such as form.appendChild, must first find that no control has that name. This says so without a search.
class ControlNames {
 public:
  void Note(const dom::Element& control) {
    for (const KnownName attribute : {"id"_name, "name"_name}) {
      if (const DomString* value = control.FindAttribute(attribute); value && !IsFull()) hashes_.insert(HashOf(*value));
    }
  }

  bool MayHave(const Atom& name) const { return IsFull() || hashes_.contains(name.Hash()); }

 private:
  bool IsFull() const {
    constexpr size_t kMostNames = 200'000;
    return hashes_.size() >= kMostNames;
  }

  std::unordered_set<uint32_t> hashes_;
};

}  // namespace bulkhead::html
