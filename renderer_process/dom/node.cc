#include "renderer_process/dom/node.h"

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "renderer_process/dom/attr.h"
#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/document_type.h"
#include "renderer_process/dom/node_rare_data.h"
#include "renderer_process/dom/ranges/tree_follower.h"
#include "renderer_process/dom/shadow_root.h"
#include "renderer_process/dom/slot_assignment.h"
#include "renderer_process/dom/tree_mutation.h"
#include "renderer_process/dom/tree_traversal.h"

namespace bulkhead::dom {
namespace {

// The bits of compareDocumentPosition(), which say where the other node is.
enum DocumentPosition : uint16_t {
  kDisconnected = 1,
  kPreceding = 2,
  kFollowing = 4,
  kContains = 8,
  kContainedBy = 16,
  kImplementationSpecific = 32,
};

size_t DepthOf(const Node* node) {
  size_t depth = 0;
  while ((node = node->Parent())) ++depth;
  return depth;
}

// Searches both ways at once, so that the cost is the distance between the siblings.
bool SiblingPrecedes(const Node* a, const Node* b) {
  for (const Node *after = a, *before = a; after != b; after = after->NextSibling()) {
    before = before->PreviousSibling();
    if (before == b || !after->NextSibling()) return false;
    if (!before) break;
  }
  return true;
}

uint16_t PositionInTree(const Node* reference, const Node* other) {
  const size_t reference_depth = DepthOf(reference);
  const size_t other_depth = DepthOf(other);
  for (size_t depth = reference_depth; depth > other_depth; --depth) reference = reference->Parent();
  for (size_t depth = other_depth; depth > reference_depth; --depth) other = other->Parent();
  if (reference == other) return other_depth < reference_depth ? kContains | kPreceding : kContainedBy | kFollowing;

  while (reference->Parent() != other->Parent()) {
    reference = reference->Parent();
    other = other->Parent();
  }
  if (reference->Parent()) return SiblingPrecedes(other, reference) ? kPreceding : kFollowing;
  // Separate trees need only a consistent order.
  return kDisconnected | kImplementationSpecific | (std::less()(other, reference) ? kPreceding : kFollowing);
}

const Node* OwnerOrSelf(const Node& node) {
  const Attr* attr = As<Attr>(&node);
  return attr && attr->OwnerElement() ? attr->OwnerElement() : &node;
}

// Children aside. https://dom.spec.whatwg.org/#concept-node-equals
bool AreEqualAlone(const Node& a, const Node& b) {
  if (a.Type() != b.Type() || a.HasChildNodes() != b.HasChildNodes()) return false;
  if (const auto* element = As<Element>(&a)) {
    const auto& other = static_cast<const Element&>(b);
    return element->NamespaceUri().value_or(Atom()) == other.NamespaceUri().value_or(Atom()) &&
           element->QualifiedName() == other.QualifiedName() && element->HasSameAttributes(other);
  }
  if (const auto* attr = As<Attr>(&a)) {
    const auto& other = static_cast<const Attr&>(b);
    return attr->NamespaceUri().value_or(Atom()) == other.NamespaceUri().value_or(Atom()) &&
           attr->LocalName() == other.LocalName() && attr->Value() == other.Value();
  }
  if (const auto* doctype = As<DocumentType>(&a)) {
    const auto& other = static_cast<const DocumentType&>(b);
    if (doctype->PublicId() != other.PublicId() || doctype->SystemId() != other.SystemId()) return false;
  }
  return a.NodeName() == b.NodeName() && a.NodeValue().value_or(DomString()) == b.NodeValue().value_or(DomString());
}

// https://dom.spec.whatwg.org/#exclusive-text-node
Text* AsExclusiveText(Node* node) { return Is<CdataSection>(node) ? nullptr : As<Text>(node); }

// A lone text node's string is shared, not copied.
template <typename Nodes>
DomString ConcatenateText(const Node& parent, const Nodes& nodes) {
  if (const Text* only = As<Text>(parent.FirstChild()); only && !only->NextSibling()) return only->Data();
  DomStringBuilder text;
  for (const Node& node : nodes) {
    if (node.IsText()) text.Append(static_cast<const Text&>(node).Data());
  }
  return text.Take();
}

}  // namespace

void Node::Trace(Visitor* visitor) const {
  EventTarget::Trace(visitor);
  visitor->Trace(document_);
  visitor->Trace(parent_);
  visitor->Trace(first_child_);
  visitor->Trace(previous_sibling_);
  visitor->Trace(next_sibling_);
  visitor->Trace(last_child_);
  visitor->Trace(rare_data_);
}

Node& Node::Root() {
  if (IsInDocumentTree()) return *document_;
  Node* root = this;
  while (root->Parent()) root = root->Parent();
  return *root;
}

NodeList& Node::ChildNodes() {
  NodeRareData& rare_data = EnsureRareData();
  if (!rare_data.child_nodes) rare_data.child_nodes = Make<ChildNodeList>(*this);
  return *rare_data.child_nodes;
}

bool Node::Contains(const Node* other) const {
  if (!HasChildNodes() || (other && other->connected_ != connected_)) return other == this;
  while (other && other != this) other = other->Parent();
  return other != nullptr;
}

// https://dom.spec.whatwg.org/#dom-node-comparedocumentposition
uint16_t Node::CompareDocumentPosition(const Node& other) const {
  if (this == &other) return 0;
  // An attribute comes after its element and before that element's children.
  const Node* owner = OwnerOrSelf(*this);
  const Node* other_owner = OwnerOrSelf(other);
  if (owner != other_owner) {
    const uint16_t position = PositionInTree(owner, other_owner);
    return position & ~(owner != this ? kContainedBy : 0) & ~(other_owner != &other ? kContains : 0);
  }
  if (owner == this) return kContainedBy | kFollowing;
  if (owner == &other) return kContains | kPreceding;
  const std::vector<Atom> names = static_cast<const Element*>(owner)->GetAttributeNames();
  const auto place = [&](const Node& attr) { return std::ranges::find(names, static_cast<const Attr&>(attr).Name()); };
  return kImplementationSpecific | (place(other) < place(*this) ? kPreceding : kFollowing);
}

bool Node::Precedes(const Node& other) const { return (CompareDocumentPosition(other) & kFollowing) != 0; }

DomString Node::BaseUri() const { return DomString::FromLatin1(document_->BaseUrl().Href()); }

Nullable<DomString> Node::TextContent() const {
  return IsElement() || IsDocumentFragment() ? DescendantText() : NodeValue();
}

void Node::SetTextContent(Nullable<DomString> text) {
  if (!IsElement() && !IsDocumentFragment()) return SetNodeValue(text);
  TreeMutation::ReplaceAll(text && !text->empty() ? &document_->CreateTextNode(*std::move(text)) : nullptr, *this);
}

DomString Node::DescendantText() const { return ConcatenateText(*this, DescendantsOf(*this)); }

DomString Node::ChildText() const { return ConcatenateText(*this, ChildrenOf(*this)); }

void Node::Normalize() {
  for (Node *node = FirstChild(), *next = nullptr; node; node = next) {
    Text* text = AsExclusiveText(node);
    if (text && text->Length() > 0 && AsExclusiveText(text->NextSibling())) {
      DomStringBuilder rest;
      for (const Text* more = text; (more = AsExclusiveText(more->NextSibling()));) rest.Append(more->Data());
      uint32_t offset = text->Length();
      text->AppendData(rest.View());
      while (Text* merged = AsExclusiveText(text->NextSibling())) {
        TellFollowers<&TreeFollower::TextWasMerged>(*document_, *merged, *text, offset);
        offset += merged->Length();
        merged->Remove();
      }
    }
    next = NextInTree(*node, this);
    if (text && text->Length() == 0) text->Remove();
  }
}

// https://dom.spec.whatwg.org/#concept-node-pre-insert
DomResult<Node*> Node::InsertBefore(Node& node, Node* child) {
  return TreeMutation::CheckInsertion(node, *this, child).transform([&] {
    TreeMutation::Insert(node, *this, child == &node ? node.NextSibling() : child);
    return &node;
  });
}

DomResult<Node*> Node::ReplaceChild(Node& node, Node& child) {
  return TreeMutation::CheckInsertion(node, *this, &child, /*replaces_child=*/true).transform([&] {
    TreeMutation::Replace(child, node);
    return &child;
  });
}

DomResult<Node*> Node::RemoveChild(Node& child) {
  if (child.Parent() != this) return Fail(DomError::kNotFound, "The node to remove is not a child of this node.");
  child.Remove();
  return &child;
}

void Node::Remove() {
  if (parent_) TreeMutation::Remove(*this);
}

DomResult<Node*> Node::CloneNode(std::optional<bool> deep) const {
  if (is_shadow_root_) return Fail(DomError::kNotSupported, "A shadow root cannot be cloned.");
  return &Clone(*this, *document_, deep.value_or(false));
}

// https://dom.spec.whatwg.org/#concept-node-clone
Node& Clone(const Node& node, Document& document, bool deep) {
  Node& root_copy = node.CloneSelf(document);
  // Each template's contents and each clonable shadow tree are a further tree to copy. The two roots keep all of
  // these alive.
  std::vector<std::pair<const Node*, Node*>> trees;
  const auto note_inner_trees = [&](const Node& original, Node& copy) {
    const Node* content =
        deep && original.IsElement() ? static_cast<const Element&>(original).DetachedContent() : nullptr;
    if (content) trees.emplace_back(content, static_cast<Element&>(copy).DetachedContent());
    const ShadowRoot* shadow = original.GetShadowRoot();
    if (!shadow || !shadow->Options().clonable) return;
    if (const DomResult<ShadowRoot*> attached = ShadowRoot::Attach(static_cast<Element&>(copy), shadow->Options())) {
      (*attached)->is_declarative = shadow->is_declarative;
      trees.emplace_back(shadow, *attached);
    }
  };
  if (deep) trees.emplace_back(&node, &root_copy);
  note_inner_trees(node, root_copy);
  while (!trees.empty()) {
    auto [root, copy] = trees.back();
    trees.pop_back();
    const Node* copied = root;
    for (const Node& original : DescendantsOf(*root)) {
      for (; copied != original.Parent(); copied = copied->Parent()) copy = copy->Parent();
      Node& child = original.CloneSelf(copy->NodeDocument());
      TreeMutation::Insert(child, *copy, nullptr);
      note_inner_trees(original, child);
      copied = &original;
      copy = &child;
    }
  }
  return root_copy;
}

bool Node::IsEqualNode(const Node* other) const {
  const Node* mine = this;
  for (const Node* theirs = other; mine && theirs;
       mine = NextInTree(*mine, this), theirs = NextInTree(*theirs, other)) {
    if (!AreEqualAlone(*mine, *theirs)) return false;
    if (mine != this && !mine->NextSibling() != !theirs->NextSibling()) return false;
  }
  return mine == nullptr;
}

NodeRareData& Node::EnsureRareData() {
  if (!rare_data_) rare_data_ = Make<NodeRareData>();
  return *rare_data_;
}

EventTarget* Node::ParentForEvent(const Event&) const {
  Element* slot = parent_ && parent_->is_shadow_host_ ? SlotAssignment::SlotOf(*this) : nullptr;
  return slot ? slot : Parent();
}

ShadowRoot* Node::HostedShadowRoot() const { return rare_data_->shadow_root.Get(); }

}  // namespace bulkhead::dom
