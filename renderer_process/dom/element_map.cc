#include "renderer_process/dom/element_map.h"

#include <boost/unordered/unordered_flat_map.hpp>

#include "renderer_process/dom/tree_traversal.h"

namespace bulkhead::dom {

struct ElementMap::Entry {
  Element* first = nullptr;  // Null while unknown. It is connected, so its document keeps it alive.
  uint32_t count = 0;
};

struct ElementMap::Entries : boost::unordered_flat_map<Atom, Entry, std::hash<Atom>> {};

ElementMap::ElementMap(Matcher matcher) : matcher_(matcher), entries_(std::make_unique<Entries>()) {}

ElementMap::~ElementMap() = default;

void ElementMap::Add(const Atom& key, Element& element) {
  Entry& entry = (*entries_)[key];
  entry.first = ++entry.count == 1 ? &element : nullptr;
}

void ElementMap::Remove(const Atom& key, Element& element) {
  const auto found = entries_->find(key);
  if (found == entries_->end()) return;
  if (--found->second.count == 0) {
    entries_->erase(found);
  } else if (found->second.first == &element) {
    found->second.first = nullptr;
  }
}

uint32_t ElementMap::Count(const Atom& key) const {
  const auto found = entries_->find(key);
  return found == entries_->end() ? 0 : found->second.count;
}

Element* ElementMap::First(const Atom& key, const Node& root) const {
  const auto found = entries_->find(key);
  if (found == entries_->end()) return nullptr;
  Element*& first = found->second.first;
  if (first) return first;
  for (Element& element : DescendantElementsOf(root)) {
    if (matcher_(element, key)) return first = &element;
  }
  return nullptr;
}

}  // namespace bulkhead::dom
