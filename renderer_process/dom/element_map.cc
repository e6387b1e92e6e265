#include "renderer_process/dom/element_map.h"

#include "renderer_process/dom/tree_traversal.h"

namespace bulkhead::dom {

void ElementMap::Add(const Atom& key, Element& element) {
  Entry& entry = entries_[key];
  entry.first = ++entry.count == 1 ? &element : nullptr;
}

void ElementMap::Remove(const Atom& key, Element& element) {
  const auto found = entries_.find(key);
  if (found == entries_.end()) return;
  if (--found->second.count == 0) {
    entries_.erase(found);
  } else if (found->second.first == &element) {
    found->second.first = nullptr;
  }
}

uint32_t ElementMap::Count(const Atom& key) const {
  const auto found = entries_.find(key);
  return found == entries_.end() ? 0 : found->second.count;
}

Element* ElementMap::First(const Atom& key, const Node& root) const {
  const auto found = entries_.find(key);
  if (found == entries_.end()) return nullptr;
  Element*& first = found->second.first;
  for (const Node* at = &root; !first && (at = NextElementInTree(*at, &root));) {
    if (matcher_(static_cast<const Element&>(*at), key)) first = const_cast<Element*>(static_cast<const Element*>(at));
  }
  return first;
}

}  // namespace bulkhead::dom
