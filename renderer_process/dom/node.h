#pragma once

#include <cstdint>
#include <optional>
#include <type_traits>

#include "renderer_process/dom/events/event_target.h"
#include "renderer_process/platform/dom_error.h"
#include "renderer_process/platform/dom_string.h"
#include "renderer_process/platform/heap.h"
#include "renderer_process/platform/script_object.h"

namespace bulkhead::dom {

class Document;
class Element;
class NodeList;
class ShadowRoot;
struct NodeRareData;

enum class NodeType : uint8_t {
  kElement = 1,
  kAttribute = 2,
  kText = 3,
  kCdataSection = 4,
  kProcessingInstruction = 7,
  kComment = 8,
  kDocument = 9,
  kDocumentType = 10,
  kDocumentFragment = 11,
};

// The base of layout's box, so that a node can point at its box without knowing layout.
class NodeBox {};

// https://dom.spec.whatwg.org/#interface-node
class Node : public EventTarget {
 public:
  void Trace(Visitor* visitor) const override;
  bool IsNode() const final { return true; }

  NodeType Type() const { return type_; }
  uint16_t TypeNumber() const { return static_cast<uint16_t>(type_); }
  bool IsElement() const { return type_ == NodeType::kElement; }
  bool IsText() const { return type_ == NodeType::kText || type_ == NodeType::kCdataSection; }
  bool IsCharacterData() const { return type_ >= NodeType::kText && type_ <= NodeType::kComment; }
  bool IsDocument() const { return type_ == NodeType::kDocument; }
  bool IsDocumentType() const { return type_ == NodeType::kDocumentType; }
  bool IsDocumentFragment() const { return type_ == NodeType::kDocumentFragment; }
  virtual DomString NodeName() const = 0;

  // The tree. tree_traversal.h has the ways to walk it.
  Document& NodeDocument() const { return *document_; }
  Document* OwnerDocument() const { return IsDocument() ? nullptr : document_.Get(); }
  bool IsConnected() const { return connected_; }
  Node* Parent() const { return parent_.Get(); }
  Node* FirstChild() const { return first_child_.Get(); }
  Node* LastChild() const { return last_child_.Get(); }
  Node* PreviousSibling() const { return previous_sibling_.Get(); }
  Node* NextSibling() const { return next_sibling_.Get(); }
  bool HasChildNodes() const { return FirstChild() != nullptr; }

  // shadow_root.h and flat_tree.h have the rest about shadow trees.
  bool IsShadowRoot() const { return is_shadow_root_; }
  bool IsInShadowTree() const { return in_shadow_tree_; }
  bool IsInDocumentTree() const { return connected_ && !in_shadow_tree_; }
  // Open or closed. Null for all but a host.
  ShadowRoot* GetShadowRoot() const { return is_shadow_host_ ? HostedShadowRoot() : nullptr; }
  bool HasAssignedNodes() const { return has_assigned_nodes_; }
  // Whether its children have another parent in the flat tree, or none.
  bool BendsFlatTree() const { return is_shadow_root_ || is_shadow_host_ || has_assigned_nodes_; }

  // These are inline in element.h.
  inline Element* ParentElement() const;
  inline Element* FirstElementChild() const;
  inline Element* LastElementChild() const;
  inline Element* PreviousElementSibling() const;
  inline Element* NextElementSibling() const;
  Node& Root();
  NodeList& ChildNodes();
  bool Contains(const Node* other) const;
  uint16_t CompareDocumentPosition(const Node& other) const;
  // Whether this node comes first in tree order. Both must be in one tree.
  bool Precedes(const Node& other) const;

  DomString BaseUri() const;
  virtual Nullable<DomString> NodeValue() const { return {}; }
  virtual void SetNodeValue(const Nullable<DomString>&) {}
  Nullable<DomString> TextContent() const;
  void SetTextContent(Nullable<DomString> text);
  DomString DescendantText() const;
  DomString ChildText() const;
  void Normalize();

  DomResult<Node*> InsertBefore(Node& node, Node* child);
  DomResult<Node*> AppendChild(Node& node) { return InsertBefore(node, nullptr); }
  DomResult<Node*> ReplaceChild(Node& node, Node& child);
  DomResult<Node*> RemoveChild(Node& child);
  void Remove();

  DomResult<Node*> CloneNode(std::optional<bool> deep) const;
  bool IsEqualNode(const Node* other) const;
  bool IsSameNode(const Node* other) const { return this == other; }

  // Slots that style and layout keep on each node. The DOM never reads or clears them.
  NodeBox* Box() const { return box_; }
  void SetBox(NodeBox* box) { box_ = box; }
  uint16_t StyleFlags() const { return style_flags_; }
  void SetStyleFlags(uint16_t flags) { style_flags_ = flags; }

  NodeRareData* RareData() const { return rare_data_.Get(); }
  NodeRareData& EnsureRareData();

  // A copy of this node alone, without its children.
  virtual Node& CloneSelf(Document& document) const = 0;

 protected:
  // A document passes null, and is its own node document.
  Node(NodeType type, Document* document) : document_(document), type_(type), connected_(document == nullptr) {}

  EventTarget* ParentForEvent(const Event&) const override;

 private:
  friend class Document;
  friend class ShadowRoot;
  friend class SlotAssignment;
  friend class TreeMutation;

  ShadowRoot* HostedShadowRoot() const;

  Member<Document> document_;
  Member<Node> parent_;
  Member<Node> first_child_;
  Member<Node> last_child_;
  Member<Node> previous_sibling_;
  Member<Node> next_sibling_;
  Member<NodeRareData> rare_data_;
  NodeBox* box_ = nullptr;
  uint16_t style_flags_ = 0;

  NodeType type_;
  bool connected_;
  bool is_shadow_root_ : 1 = false;
  bool is_shadow_host_ : 1 = false;
  bool in_shadow_tree_ : 1 = false;
  bool has_assigned_nodes_ : 1 = false;
};

// A copy that belongs to `document`.
Node& Clone(const Node& node, Document& document, bool deep);

// Checked downcasts. Each class says which nodes are its instances, in a static `IsInstance`.
template <typename T>
bool Is(const Node* node) {
  return node && T::IsInstance(*node);
}
template <typename T>
T* As(Node* node) {
  return Is<T>(node) ? static_cast<T*>(node) : nullptr;
}
template <typename T>
const T* As(const Node* node) {
  return Is<T>(node) ? static_cast<const T*>(node) : nullptr;
}

}  // namespace bulkhead::dom
