#pragma once

#include <string>
#include <utility>
#include <vector>

#include "renderer_process/platform/atom.h"
#include "renderer_process/platform/ref_ptr.h"

namespace bulkhead::css {

// The computed values of an element's `--name` properties: text with every var() already replaced. An element stores
// only what it changes, and points to its parent's set for the rest, because a theme may define hundreds on the root.
class CustomProperties {
 public:
  struct Entry {
    Atom name;
    bool is_valid = true;  // False hides an inherited value.
    std::string text;
    bool operator==(const Entry&) const = default;
  };

  // Null if the property has no value.
  const std::string* Find(const Atom& name) const;
  // Of those that have one, in the order of their code units.
  std::vector<Atom> Names() const;
  // This set with `entries` laid over it.
  CustomProperties With(std::vector<Entry> entries) const;

  bool operator==(const CustomProperties& other) const;

 private:
  struct Layer : RefCounted<Layer> {
    RefPtr<Layer> parent;
    std::vector<Entry> entries;  // Sorted by the names' hashes.
    int depth = 1;
  };
  RefPtr<Layer> top_;
};

}  // namespace bulkhead::css
