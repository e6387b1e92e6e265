#include "renderer_process/dom/tree_mutation.h"

#include <vector>

#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/collections/collection_follower.h"
#include "renderer_process/dom/custom_elements/reactions.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/document_fragment.h"
#include "renderer_process/dom/node_rare_data.h"
#include "renderer_process/dom/ranges/tree_follower.h"
#include "renderer_process/dom/shadow_root.h"
#include "renderer_process/dom/slot_assignment.h"
#include "renderer_process/dom/tree_traversal.h"

namespace bulkhead::dom {
namespace {

std::unexpected<DomError> HierarchyError(std::string_view message) {
  return Fail(DomError::kHierarchyRequest, message);
}

// In shadow-including tree order.
Node* NextToConnect(const Node& node, const Node& root) {
  return node.NodeDocument().MayHaveShadowTrees() ? NextShadowIncluding(node, &root) : NextInTree(node, &root);
}

bool IsHostIncludingAncestor(const Node& node, const Node& descendant) {
  if (node.Contains(&descendant)) return true;
  // Only a node with something inside it can hold a template or a host.
  if (descendant.IsInDocumentTree() ||
      (!node.HasChildNodes() && !node.GetShadowRoot() && !IsHtml(&node, "template"_name)))
    return false;
  for (const Node* at = &descendant; at;
       at = at->IsDocumentFragment() ? As<DocumentFragment>(at)->Host() : at->Parent()) {
    if (at == &node) return true;
  }
  return false;
}

// A document holds no text, at most one doctype, and after that at most one element.
DomResult<void> CheckDocumentChild(const Node& node, const Node& document, const Node* child, bool replaces_child) {
  int doctypes = 0;
  int elements = 0;
  bool valid = true;
  const auto count = [&](const Node& next) {
    doctypes += next.IsDocumentType();
    elements += next.IsElement();
    valid = valid && !next.IsText() && doctypes <= 1 && elements <= 1 && !(next.IsDocumentType() && elements > 0);
  };
  const auto count_new = [&] {
    if (!node.IsDocumentFragment()) return count(node);
    for (const Node& inserted : ChildrenOf(node)) count(inserted);
  };
  for (const Node& present : ChildrenOf(document)) {
    if (&present == child) count_new();
    if (&present != child || !replaces_child) count(present);
  }
  if (!child) count_new();
  if (!valid) return HierarchyError("A document can hold one doctype, then one element, and no text.");
  return {};
}

}  // namespace

DomResult<void> TreeMutation::CheckInsertion(const Node& node, const Node& parent, const Node* child,
                                             bool replaces_child) {
  if (!parent.IsElement() && !parent.IsDocument() && !parent.IsDocumentFragment()) {
    return HierarchyError("This kind of node cannot have children.");
  }
  if (IsHostIncludingAncestor(node, parent)) return HierarchyError("The new child contains the parent.");
  if (child && child->Parent() != &parent) {
    return Fail(DomError::kNotFound, "The reference node is not a child of this node.");
  }
  if (node.IsDocument() || node.Type() == NodeType::kAttribute || (node.IsDocumentType() && !parent.IsDocument())) {
    return HierarchyError("This kind of node cannot be inserted here.");
  }
  return parent.IsDocument() ? CheckDocumentChild(node, parent, child, replaces_child) : DomResult<void>();
}

// https://dom.spec.whatwg.org/#concept-node-insert
void TreeMutation::Insert(Node& node, Node& parent, Node* before) {
  if (node.IsDocumentFragment() && !node.HasChildNodes()) return;
  node.Remove();
  Node* previous = before ? before->PreviousSibling() : parent.LastChild();
  TreeMutation mutation(parent);
  mutation.AddChildren(node, before);
  mutation.Finish(previous, before);
}

// https://dom.spec.whatwg.org/#concept-node-replace
void TreeMutation::Replace(Node& child, Node& node) {
  if (&node == &child) return Insert(node, *child.Parent(), child.NextSibling());
  node.Remove();
  Node* previous = child.PreviousSibling();
  Node* next = child.NextSibling();
  TreeMutation mutation(*child.Parent());
  mutation.RemoveChild(child);
  mutation.AddChildren(node, next);
  mutation.Finish(previous, next);
}

// https://dom.spec.whatwg.org/#concept-node-replace-all
void TreeMutation::ReplaceAll(Node* node, Node& parent) {
  if (node && node->IsDocumentFragment() && !node->HasChildNodes()) node = nullptr;
  if (!node && !parent.HasChildNodes()) return;
  if (node) node->Remove();
  TreeMutation mutation(parent);
  while (Node* child = parent.FirstChild()) mutation.RemoveChild(*child);
  if (node) mutation.AddChildren(*node, nullptr);
  mutation.Finish(nullptr, nullptr);
}

// https://dom.spec.whatwg.org/#concept-node-remove
void TreeMutation::Remove(Node& node) {
  Node* previous = node.PreviousSibling();
  Node* next = node.NextSibling();
  TreeMutation mutation(*node.Parent());
  mutation.RemoveChild(node);
  mutation.Finish(previous, next);
}

// https://dom.spec.whatwg.org/#concept-node-adopt
void TreeMutation::Adopt(Node& node, Document& document) {
  node.Remove();
  std::vector<std::pair<Node*, Document*>> trees = {{&node, &document}};
  while (!trees.empty()) {
    const auto [root, owner] = trees.back();
    trees.pop_back();
    if (root->document_ == owner) continue;
    owner->DidChangeElements(/*connected=*/false);
    owner->may_have_mutation_observers_ |= root->document_->may_have_mutation_observers_;
    owner->may_have_shadow_trees_ |= root->document_->may_have_shadow_trees_;
    owner->may_have_custom_controls_ |= root->document_->may_have_custom_controls_;
    Document* old_owner = root->document_.Get();
    SlotAssignment::Update(*old_owner);
    for (Node* adopted = root; adopted; adopted = NextToConnect(*adopted, *root)) {
      adopted->document_ = owner;
      Element* element = As<Element>(adopted);
      if (!element) continue;
      if (element->IsCustom()) {
        EnqueueCallback(*element,
                        {.kind = CustomElementReaction::kAdopted, .old_document = old_owner, .new_document = owner});
      }
      if (element->rare_data_ && element->rare_data_->attribute_map) {
        for (const Member<Attr>& attr : element->rare_data_->attribute_map->attrs_) attr->document_ = owner;
      }
      if (Node* content = element->DetachedContent()) trees.emplace_back(content, &owner->TemplateDocument());
      element->Adopted();
    }
    old_owner->DidGiveUpNodes();
  }
}

void TreeMutation::DidChangeText(Node& node) {
  if (node.connected_) {
    for (DocumentObserver* observer : node.document_->observers_)
      observer->TextChanged(static_cast<CharacterData&>(node));
  }
  Element* parent = node.ParentElement();
  if (parent && parent->wants_tree_steps_) parent->ChildrenChanged(ChildChange::kText);
}

TreeMutation::TreeMutation(Node& parent) : parent_(parent), document_(parent.NodeDocument()) {
  if (document_.MayHaveMutationObservers() && MutationObserver::IsObserved(parent)) {
    added_ = Make<StaticNodeList>();
    removed_ = Make<StaticNodeList>();
  }
}

void TreeMutation::AddChildren(Node& node, Node* before) {
  if (!node.IsDocumentFragment()) return AddChild(node, before);
  if (!node.HasChildNodes()) return;
  TreeMutation emptying(node);
  while (Node* child = node.FirstChild()) {
    emptying.RemoveChild(*child);
    AddChild(*child, before);
  }
  emptying.Finish(nullptr, nullptr);
}

void TreeMutation::AddChild(Node& child, Node* before) {
  if (child.document_ != &document_) Adopt(child, document_);
  Link(child, before);
  if (parent_.connected_) Connect(child);
  if (document_.may_have_custom_controls_) TellCustomControls(child);
}

void TreeMutation::Link(Node& child, Node* before) {
  Member<Node>& from_next = before ? before->previous_sibling_ : parent_.last_child_;
  Member<Node>& from_previous = from_next ? from_next->next_sibling_ : parent_.first_child_;
  child.parent_ = &parent_;
  child.previous_sibling_ = from_next;
  child.next_sibling_ = before;
  from_previous = &child;
  from_next = &child;

  change_ = ChildChange::kInserted;
  TellFollowers<&TreeFollower::NodeWasInserted>(document_, child);
  if (added_) added_->Append(child);
  if (parent_.is_shadow_host_ || parent_.in_shadow_tree_) SlotAssignment::DidInsert(child);
  DidChangeChildList(child, 1);
}

void TreeMutation::RemoveChild(Node& child) {
  if (child.connected_) {
    if (IsShadowIncludingInclusiveAncestor(child, document_.FocusedElement())) document_.SetFocusedElement(nullptr);
    document_.Pointer().NodeWillBeRemoved(child);
  }
  Unlink(child);
  if (child.connected_) Disconnect(child, /*has_ids=*/!parent_.in_shadow_tree_);
  if (document_.may_have_custom_controls_) TellCustomControls(child);
}

void TreeMutation::Unlink(Node& child) {
  TellFollowers<&TreeFollower::NodeWillBeRemoved>(document_, child);
  if (child.connected_) {
    for (DocumentObserver* observer : document_.observers_) observer->NodeWillBeRemoved(child);
  }
  if (parent_.is_shadow_host_ || parent_.in_shadow_tree_) SlotAssignment::WillRemove(child);
  DidChangeChildList(child, -1);

  (child.previous_sibling_ ? child.previous_sibling_->next_sibling_ : parent_.first_child_) = child.next_sibling_;
  (child.next_sibling_ ? child.next_sibling_->previous_sibling_ : parent_.last_child_) = child.previous_sibling_;
  child.parent_ = nullptr;
  child.previous_sibling_ = nullptr;
  child.next_sibling_ = nullptr;

  if (removed_) {
    removed_->Append(child);
    MutationObserver::FollowRemovedNode(child, parent_);
  }
}

void TreeMutation::TellCustomControls(Node& root) {
  for (Node& node : InclusiveDescendantsOf(root)) {
    if (Element* element = As<Element>(&node); element && element->IsCustom()) element->CustomContextChanged();
  }
}

void TreeMutation::Finish(Node* previous, Node* next) {
  if (added_) MutationObserver::QueueChildList(parent_, added_, removed_, previous, next);
  Element* parent = As<Element>(&parent_);
  if (parent && parent->wants_tree_steps_) parent->ChildrenChanged(change_);
  if (!connected_) return;
  for (const Member<Element>& element : *connected_) {
    if (element->connected_) element->DidConnect();
  }
}

void TreeMutation::Connect(Node& root) {
  const size_t first_new = connected_ ? connected_->size() : 0;
  for (Node* node = &root; node; node = NextToConnect(*node, root)) {
    node->connected_ = true;
    Element* element = As<Element>(node);
    if (!element) continue;
    if (!element->id_.empty() && !element->in_shadow_tree_) document_.ids_.Add(element->id_, *element);
    if (element->IsCustom()) {
      EnqueueCallback(*element, {CustomElementReaction::kConnected});
    } else if (document_.custom_elements_) {
      TryToUpgrade(*element);
    }
    if (element->wants_tree_steps_) (connected_ ? *connected_ : connected_.emplace()).push_back(element);
  }
  for (DocumentObserver* observer : document_.observers_) observer->NodeInserted(root);
  for (size_t index = first_new; connected_ && index < connected_->size(); ++index) {
    (*connected_)[index]->InsertedIntoDocument();
  }
}

void TreeMutation::Disconnect(Node& root, bool has_ids) {
  Document& document = *root.document_;
  for (Node* node = &root; node; node = NextToConnect(*node, root)) {
    node->connected_ = false;
    Element* element = As<Element>(node);
    if (!element) continue;
    if (has_ids && !element->id_.empty() && !element->in_shadow_tree_) document.ids_.Remove(element->id_, *element);
    if (!document.top_layer_.empty()) std::erase(document.top_layer_, element);
    if (element->wants_tree_steps_) element->RemovedFromDocument();
    if (element->IsCustom()) EnqueueCallback(*element, {CustomElementReaction::kDisconnected});
  }
}

void TreeMutation::DidChangeChildList(Node& child, int change) {
  if (child.IsElement()) {
    document_.DidChangeElements(parent_.connected_);
    for (const WeakMember<CollectionFollower>& follower : document_.collection_followers_) {
      if (follower) change > 0 ? follower->DidInsert(child) : follower->WillRemove(child);
    }
  }
  if (const NodeRareData* rare_data = parent_.RareData()) {
    if (rare_data->child_nodes) rare_data->child_nodes->DidChange(child, change);
    if (rare_data->children) rare_data->children->DidChange(child, change);
  }
}

}  // namespace bulkhead::dom
