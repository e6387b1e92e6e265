#pragma once

#include <optional>

#include "renderer_process/dom/element.h"
#include "renderer_process/dom/node.h"

namespace bulkhead::dom {

class StaticNodeList;

// The only code that changes a tree's links. It keeps ids, collections, style, layout and MutationObservers in step.
// Nothing here checks its arguments but CheckInsertion(). https://dom.spec.whatwg.org/#mutation-algorithms
class TreeMutation {
 public:
  // https://dom.spec.whatwg.org/#concept-node-ensure-pre-insertion-validity, and the like steps of "replace".
  static DomResult<void> CheckInsertion(const Node& node, const Node& parent, const Node* child,
                                        bool replaces_child = false);

  // These three take `node` from wherever it is, or a fragment's children in its place. They may run scripts, but
  // only once the tree is whole again.
  static void Insert(Node& node, Node& parent, Node* before);
  static void Replace(Node& child, Node& node);
  static void ReplaceAll(Node* node, Node& parent);

  // moveBefore(): the nodes stay connected, and so keep their frames, focus and animations. It checks its arguments.
  // https://dom.spec.whatwg.org/#move
  static DomResult<void> Move(Node& node, Node& parent, Node* before);
  static void Remove(Node& node);
  static void Adopt(Node& node, Document& document);
  static void DidChangeText(Node& node);

 private:
  // One change to one parent's children, which is one MutationRecord.
  explicit TreeMutation(Node& parent);

  void AddChildren(Node& node, Node* before);
  void AddChild(Node& child, Node* before);
  void RemoveChild(Node& child);
  void Finish(Node* previous, Node* next);

  void Connect(Node& root);
  static void Disconnect(Node& root, bool has_ids);
  void DidChangeChildList(Node& child, int change);
  void Link(Node& child, Node* before);
  void Unlink(Node& child);
  static void TellCustomControls(Node& root);
  static void FinishMove(Node& root);

  Node& parent_;
  Document& document_;
  ChildChange change_ = ChildChange::kRemoved;
  // Null unless a MutationObserver may want them.
  StaticNodeList* added_ = nullptr;
  StaticNodeList* removed_ = nullptr;
  std::optional<RootedVector<Element>> connected_;  // Those that want tree steps.
};

}  // namespace bulkhead::dom
