#pragma once

#include <unordered_map>
#include <unordered_set>

#include "renderer_process/platform/atom.h"

namespace bulkhead::html {

class HtmlInputElement;

// Some of a document's connected radio buttons by name, so that a question about one's group need not search the
// document. Being connected keeps them alive.
class RadioIndex {
 public:
  using Radios = std::unordered_set<HtmlInputElement*>;

  // An empty name means that it was not, or is no longer, listed.
  void Update(HtmlInputElement& radio, const Atom& old_name, const Atom& name) {
    if (old_name == name) return;
    if (const auto old = by_name_.find(old_name); old != by_name_.end()) {
      old->second.erase(&radio);
      if (old->second.empty()) by_name_.erase(old);
    }
    if (!name.empty()) by_name_[name].insert(&radio);
  }

  // Null for none.
  const Radios* Named(const Atom& name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? nullptr : &found->second;
  }

 private:
  std::unordered_map<Atom, Radios> by_name_;
};

}  // namespace bulkhead::html
