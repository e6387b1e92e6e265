#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "renderer_process/dom/node.h"

namespace bulkhead::dom {

// https://dom.spec.whatwg.org/#interface-nodelist
class NodeList : public ScriptObject {
 public:
  std::string_view InterfaceName() const override { return "NodeList"; }

  virtual uint32_t Length() const = 0;
  // Null past the end.
  virtual Node* Item(uint32_t index) const = 0;
};

// A list that does not follow the tree, such as querySelectorAll() returns.
class StaticNodeList final : public NodeList {
 public:
  void Trace(Visitor* visitor) const override {
    NodeList::Trace(visitor);
    for (const Member<Node>& node : nodes_) visitor->Trace(node);
  }

  void Append(Node& node) { nodes_.emplace_back(&node); }
  uint32_t Length() const override { return static_cast<uint32_t>(nodes_.size()); }
  Node* Item(uint32_t index) const override { return index < nodes_.size() ? nodes_[index].Get() : nullptr; }

 private:
  std::vector<Member<Node>> nodes_;
};

}  // namespace bulkhead::dom
