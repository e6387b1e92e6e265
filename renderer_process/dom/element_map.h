#pragma once

#include <cstdint>
#include <memory>

#include "renderer_process/platform/atom.h"

namespace bulkhead::dom {

class Element;
class Node;

// Finds a document's elements by id or by name. Pages repeat ids freely, so the map counts the elements under each
// key, and walks the tree for the first only when several share a key and someone asks.
class ElementMap {
 public:
  using Matcher = bool (*)(const Element& element, const Atom& key);

  explicit ElementMap(Matcher matcher);
  ~ElementMap();

  void Add(const Atom& key, Element& element);
  void Remove(const Atom& key, Element& element);
  uint32_t Count(const Atom& key) const;
  Element* First(const Atom& key, const Node& root) const;

 private:
  struct Entry;
  struct Entries;

  Matcher matcher_;
  std::unique_ptr<Entries> entries_;
};

}  // namespace bulkhead::dom
