#pragma once

#include <cstdint>
#include <optional>
#include <type_traits>

#include "renderer_process/dom/collections/html_collection.h"
#include "renderer_process/dom/collections/node_list.h"
#include "renderer_process/dom/element.h"

namespace bulkhead::dom {

// `childNodes` and `children`. Children are a linked list, so this remembers the last one asked for, and a loop over
// the indices takes one step for each.
template <typename Base, typename Child>
class ChildList final : public Base {
 public:
  explicit ChildList(Node& parent) : parent_(&parent) {}

  void Trace(Visitor* visitor) const override {
    Base::Trace(visitor);
    visitor->Trace(parent_);
    visitor->Trace(cursor_);
  }

  uint32_t Length() const override {
    if (!length_) {
      length_ = 0;
      for (Child* child = Forward(parent_->FirstChild()); child; child = Forward(child->NextSibling())) ++*length_;
    }
    return *length_;
  }

  Child* Item(uint32_t index) const override {
    if (index >= Length()) return nullptr;
    if (!cursor_ || index < cursor_index_ / 2) {
      cursor_ = Forward(parent_->FirstChild());
      cursor_index_ = 0;
    }
    if (index > cursor_index_ && *length_ - index < index - cursor_index_) {
      cursor_ = Backward(parent_->LastChild());
      cursor_index_ = *length_ - 1;
    }
    for (; cursor_index_ < index; ++cursor_index_) cursor_ = Forward(cursor_->NextSibling());
    for (; cursor_index_ > index; --cursor_index_) cursor_ = Backward(cursor_->PreviousSibling());
    return cursor_.Get();
  }

  // `child` has just come, with a `change` of 1, or is about to go, with -1. The cursor outlasts a change beside it or
  // at either end, so that a loop may change the children as it goes.
  void DidChange(const Node& child, int change) {
    if (!Counts(child)) return;
    if (length_) *length_ += change;
    if (!cursor_) return;
    Child* previous = Backward(child.PreviousSibling());
    Child* next = Forward(child.NextSibling());
    if (cursor_ == &child) {
      cursor_ = next;
    } else if (!previous || cursor_ == next) {
      cursor_index_ += change;
    } else if (next && cursor_ != previous) {
      cursor_ = nullptr;
    }
  }

 private:
  static bool Counts(const Node& node) { return std::is_same_v<Child, Node> || node.IsElement(); }
  static Child* Forward(Node* node) {
    return static_cast<Child*>(!node || Counts(*node) ? node : node->NextElementSibling());
  }
  static Child* Backward(Node* node) {
    return static_cast<Child*>(!node || Counts(*node) ? node : node->PreviousElementSibling());
  }

  Member<Node> parent_;
  mutable Member<Child> cursor_;
  mutable uint32_t cursor_index_ = 0;
  mutable std::optional<uint32_t> length_;
};

using ChildNodeList = ChildList<NodeList, Node>;
using ChildElementList = ChildList<HtmlCollection, Element>;

}  // namespace bulkhead::dom
