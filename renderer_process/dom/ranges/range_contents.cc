// The members of Range that copy, remove and insert nodes.

#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/document_fragment.h"
#include "renderer_process/dom/ranges/range.h"
#include "renderer_process/dom/tree_mutation.h"

namespace bulkhead::dom {
namespace {

// Takes the nodes between two points. The standard recurses into each partly covered child. This walks down the two
// edges of the range instead, so any depth is safe. https://dom.spec.whatwg.org/#concept-range-extract
class ContentTaker {
 public:
  ContentTaker(bool removes, bool keeps) : removes_(removes), keeps_(keeps) {}

  void TakeText(Node& node, uint32_t from, uint32_t to, Node& into) const {
    auto& text = static_cast<CharacterData&>(node);
    if (keeps_) static_cast<CharacterData&>(AppendEmptyCopy(text, into)).SetData(*text.SubstringData(from, to - from));
    if (removes_) std::ignore = text.DeleteData(from, to - from);
  }

  void TakeSiblings(Node* first, const Node* past_last, Node& into) const {
    while (first && first != past_last) {
      Node& node = *std::exchange(first, first->NextSibling());
      keeps_ ? TreeMutation::Insert(removes_ ? node : Clone(node, node.NodeDocument(), true), into, nullptr)
             : node.Remove();
    }
  }

  // Takes what is in `top` on one side of `point`, which is inside it.
  void TakeEdge(Node& top, const BoundaryPoint& point, bool takes_after, Node& into) const {
    RootedVector<Node> path;
    for (Node* at = point.node.Get(); at != top.Parent(); at = at->Parent()) path.push_back(at);
    // The copies come first, since what follows the point goes after them.
    RootedVector<Node> copies;
    Node* parent = &into;
    for (size_t index = path.size(); index-- > 0;) {
      Node& node = *path[index];
      if (node.IsCharacterData()) {
        TakeText(node, takes_after ? point.offset : 0, takes_after ? LengthOf(node) : point.offset, *parent);
      } else {
        if (keeps_) parent = &AppendEmptyCopy(node, *parent);
        if (!takes_after)
          TakeSiblings(node.FirstChild(), index > 0 ? path[index - 1] : ChildAt(node, point.offset), *parent);
      }
      copies.push_back(parent);
    }
    for (size_t index = 0; takes_after && index < path.size(); ++index) {
      TakeSiblings(index > 0 ? path[index - 1]->NextSibling() : ChildAt(*path[0], point.offset), nullptr,
                   *copies[path.size() - 1 - index]);
    }
  }

 private:
  static Node& AppendEmptyCopy(const Node& node, Node& parent) {
    Node& copy = Clone(node, node.NodeDocument(), /*deep=*/false);
    TreeMutation::Insert(copy, parent, nullptr);
    return copy;
  }

  bool removes_;
  bool keeps_;
};

// The child of `ancestor` that the point is inside. Null if the point is in `ancestor` itself.
Node* ChildAround(const BoundaryPoint& point, const Node& ancestor) {
  Node* child = point.node.Get();
  while (child && child->Parent() != &ancestor) child = child->Parent();
  return child;
}

}  // namespace

DomResult<DocumentFragment*> Range::TakeContents(bool removes, bool keeps) {
  DocumentFragment& fragment = start_.node->NodeDocument().CreateDocumentFragment();
  if (IsCollapsed()) return &fragment;
  const ContentTaker taker(removes, keeps);
  const BoundaryPoint start = start_;
  const BoundaryPoint end = end_;
  Node& common = CommonAncestor();
  if (common.IsCharacterData()) {
    taker.TakeText(common, start.offset, end.offset, fragment);
    return &fragment;
  }

  Node* first_partial = ChildAround(start, common);
  Node* last_partial = ChildAround(end, common);
  Node* first_whole = first_partial ? first_partial->NextSibling() : ChildAt(common, start.offset);
  const Node* past_whole = last_partial ? last_partial : ChildAt(common, end.offset);
  for (const Node* node = first_whole; keeps && node != past_whole; node = node->NextSibling()) {
    if (node->IsDocumentType()) return Fail(DomError::kHierarchyRequest, "The range contains a doctype.");
  }

  if (first_partial) taker.TakeEdge(*first_partial, start, /*takes_after=*/true, fragment);
  taker.TakeSiblings(first_whole, past_whole, fragment);
  if (last_partial && common.Contains(last_partial) && last_partial->Contains(end.node.Get())) {
    taker.TakeEdge(*last_partial, end, /*takes_after=*/false, fragment);
  }
  if (removes) {
    const BoundaryPoint gap = first_partial && first_partial->Parent() ? BoundaryPoint::After(*first_partial) : start_;
    Set(gap, gap);
  }
  return &fragment;
}

DomResult<void> Range::DeleteContents() {
  return TakeContents(/*removes=*/true, /*keeps=*/false).transform([](Node*) {});
}

DomResult<DocumentFragment*> Range::ExtractContents() { return TakeContents(/*removes=*/true, /*keeps=*/true); }

DomResult<DocumentFragment*> Range::CloneContents() { return TakeContents(/*removes=*/false, /*keeps=*/true); }

// https://dom.spec.whatwg.org/#concept-range-insert
DomResult<void> Range::InsertNode(Node& node) {
  Node& container = *start_.node;
  if (&container == &node || (container.IsCharacterData() && (!container.IsText() || !container.Parent()))) {
    return Fail(DomError::kHierarchyRequest, "A node cannot be inserted at the start of this range.");
  }
  Node& parent = container.IsText() ? *container.Parent() : container;
  Node* before = container.IsText() ? &container : ChildAt(container, start_.offset);
  if (DomResult<void> allowed = TreeMutation::CheckInsertion(node, parent, before); !allowed) return allowed;
  if (Text* text = As<Text>(&container)) before = text->SplitText(start_.offset).value_or(nullptr);
  if (before == &node) before = node.NextSibling();

  return parent.InsertBefore(node, before).transform([&](Node*) {
    if (IsCollapsed())
      std::ignore = SetEnd(parent, before && before->Parent() == &parent ? IndexInParent(*before) : LengthOf(parent));
  });
}

// https://dom.spec.whatwg.org/#dom-range-surroundcontents
DomResult<void> Range::SurroundContents(Node& parent) {
  const auto holder = [](const BoundaryPoint& point) {
    return point.node->IsText() ? point.node->Parent() : point.node.Get();
  };
  if (holder(start_) != holder(end_)) return Fail(DomError::kInvalidState, "The range covers only part of an element.");
  if (parent.IsDocument() || parent.IsDocumentType() || parent.IsDocumentFragment()) {
    return Fail(DomError::kInvalidNodeType, "This kind of node cannot surround anything.");
  }
  return ExtractContents().and_then([&](DocumentFragment* contents) {
    TreeMutation::ReplaceAll(nullptr, parent);
    return InsertNode(parent).and_then([&] { return parent.AppendChild(*contents); }).and_then([&](Node*) {
      return SelectNode(parent);
    });
  });
}

}  // namespace bulkhead::dom
