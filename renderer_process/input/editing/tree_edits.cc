#include "renderer_process/input/editing/tree_edits.h"

#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/tree_traversal.h"
#include "renderer_process/input/editing/visible_text.h"

namespace bulkhead::input {

LivePoint::~LivePoint() { GetNode().NodeDocument().RemoveFollower(*range_); }

dom::Element& NewHtmlElement(const dom::Node& neighbor, const Atom& name) {
  return neighbor.NodeDocument().NewElement(name, dom::Namespace::kHtml);
}

dom::Node& EmptyCopyOf(const dom::Node& element) {
  dom::Node& copy = dom::Clone(element, element.NodeDocument(), /*deep=*/false);
  if (copy.IsElement()) static_cast<dom::Element&>(copy).RemoveAttributeValue("id"_name);
  return copy;
}

void InsertBeside(dom::Node& node, dom::Node& sibling, bool is_after) {
  if (sibling.Parent()) std::ignore = sibling.Parent()->InsertBefore(node, is_after ? sibling.NextSibling() : &sibling);
}

void MoveSiblings(dom::Node* first, const dom::Node* limit, dom::Node& parent, dom::Node* before) {
  RootedVector<dom::Node> nodes;
  for (; first && first != limit; first = first->NextSibling()) nodes.push_back(first);
  for (const Member<dom::Node>& node : nodes) std::ignore = parent.InsertBefore(*node, before);
}

void Unwrap(dom::Node& element) {
  if (element.Parent()) MoveSiblings(element.FirstChild(), nullptr, *element.Parent(), &element);
  element.Remove();
}

dom::Node* SplitUpTo(const dom::BoundaryPoint& point, dom::Node& ancestor) {
  dom::Node* parent = point.node.Get();
  dom::Node* next = dom::ChildAt(*parent, point.offset);
  if (auto* text = dom::As<dom::Text>(parent)) {
    if (point.offset > 0 && point.offset < text->Length()) std::ignore = text->SplitText(point.offset);
    next = point.offset == 0 ? text : text->NextSibling();
    parent = text->Parent();
  }
  for (; parent && parent != &ancestor; parent = parent->Parent()) {
    if (next && next != parent->FirstChild()) {
      dom::Node& rest = EmptyCopyOf(*parent);
      InsertBeside(rest, *parent, /*is_after=*/true);
      MoveSiblings(next, nullptr, rest);
    }
    next = next && next == parent->FirstChild() ? parent : parent->NextSibling();
  }
  return next;
}

void Isolate(dom::Node& node, dom::Node& ancestor) {
  for (dom::Node* at = &node; at != &ancestor && at->Parent(); at = at->Parent()) {
    for (const bool is_after : {false, true}) {
      if (!(is_after ? at->NextSibling() : at->PreviousSibling())) continue;
      dom::Node& copy = EmptyCopyOf(*at->Parent());
      InsertBeside(copy, *at->Parent(), is_after);
      MoveSiblings(is_after ? at->NextSibling() : at->Parent()->FirstChild(), at, copy);
    }
  }
}

bool HasContent(dom::Node& node) { return VisibleText(node).Text().find_first_not_of(u'\n') != std::u16string::npos; }

void HoldLineOpen(dom::Node& paragraph) {
  if (HasContent(paragraph)) return;
  for (const dom::Element& element : dom::DescendantElementsOf(paragraph)) {
    if (element.IsHtml("br"_name)) return;
  }
  dom::Node* innermost = &paragraph;
  while (dom::Element* child = innermost->FirstElementChild()) innermost = child;
  std::ignore = innermost->AppendChild(NewHtmlElement(paragraph, "br"_name));
}

}  // namespace bulkhead::input
