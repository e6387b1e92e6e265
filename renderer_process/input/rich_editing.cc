#include "renderer_process/input/rich_editing.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/document_fragment.h"
#include "renderer_process/dom/ranges/selection.h"
#include "renderer_process/dom/tree_traversal.h"

namespace bulkhead::input {
namespace {

using dom::BoundaryPoint;

// The paragraph that `node` is in, which may be the host itself.
dom::Node& ParagraphOf(dom::Node& node, dom::Element& host) {
  for (dom::Node* at = &node; at && at != &host; at = at->Parent()) {
    const auto* element = dom::As<dom::Element>(at);
    const css::ComputedStyle* style = element ? css::StyleOf(*element) : nullptr;
    if (style && (style->display == css::Display::kBlock || style->display == css::Display::kListItem)) return *at;
  }
  return host;
}

// The caret rests in a text where there is one.
BoundaryPoint EdgeOf(dom::Node& container, bool is_end) {
  dom::Node* node = &container;
  while (dom::Node* child = is_end ? node->LastChild() : node->FirstChild()) {
    if (!child->IsText() && !child->FirstChild()) return BoundaryPoint::Before(*child);
    node = child;
  }
  return {node, is_end ? dom::LengthOf(*node) : 0};
}

// The texts and line breaks of `host`, in the order in which a caret that goes that way passes them.
std::vector<dom::Node*> LeavesOf(dom::Element& host, bool forwards) {
  std::vector<dom::Node*> leaves;
  for (dom::Node* node = host.FirstChild(); node; node = dom::NextInTree(*node, &host)) {
    if (node->IsText() || dom::IsHtml(node, "br"_name) || dom::IsHtml(node, "img"_name)) leaves.push_back(node);
  }
  if (!forwards) std::ranges::reverse(leaves);
  return leaves;
}

// The gap between two paragraphs counts as a character.
BoundaryPoint StepFrom(const BoundaryPoint& caret, dom::Element& host, bool forwards, bool by_word) {
  for (dom::Node* leaf : LeavesOf(host, forwards)) {
    auto* text = dom::As<dom::Text>(leaf);
    BoundaryPoint first = text ? BoundaryPoint{leaf, 0} : BoundaryPoint::Before(*leaf);
    BoundaryPoint last = text ? BoundaryPoint{leaf, dom::LengthOf(*leaf)} : BoundaryPoint::After(*leaf);
    if (!forwards) std::swap(first, last);
    if (first == last || (forwards ? last <= caret : last >= caret)) continue;
    if (&ParagraphOf(*leaf, host) != &ParagraphOf(*caret.node, host)) return first;
    if (!text) return last;
    return {leaf, StepInText(text->Data(), caret.node == leaf ? caret.offset : first.offset, forwards, by_word)};
  }
  return caret;
}

BoundaryPoint CaretAfterMove(const BoundaryPoint& caret, dom::Element& host, const EditCommand& command) {
  dom::Node& paragraph = ParagraphOf(*caret.node, host);
  switch (command.kind) {
    case EditCommand::kMoveLeft: return StepFrom(caret, host, false, command.by_word);
    case EditCommand::kMoveRight: return StepFrom(caret, host, true, command.by_word);
    case EditCommand::kMoveUp: return StepFrom(EdgeOf(paragraph, false), host, false, false);
    case EditCommand::kMoveDown: return StepFrom(EdgeOf(paragraph, true), host, true, false);
    case EditCommand::kMoveToLineStart: return EdgeOf(paragraph, false);
    case EditCommand::kMoveToLineEnd: return EdgeOf(paragraph, true);
    default: return EdgeOf(host, command.kind == EditCommand::kMoveToEnd);
  }
}

dom::Element& NewHtmlElement(dom::Node& neighbor, const Atom& name) {
  return neighbor.NodeDocument().NewElement(name, dom::Namespace::kHtml);
}

bool HasContent(dom::Node& paragraph) {
  for (dom::Node& node : dom::DescendantsOf(paragraph)) {
    if (node.IsText() ? dom::LengthOf(node) > 0 : dom::IsHtml(&node, "img"_name)) return true;
  }
  return false;
}

// A <br> gives an empty paragraph its height, and goes when something else comes.
void RemovePlaceholder(dom::Node& paragraph) {
  dom::Node* only = paragraph.FirstChild();
  if (dom::IsHtml(only, "br"_name) && !only->NextSibling()) std::ignore = paragraph.RemoveChild(*only);
}

void EnsurePlaceholder(dom::Node& paragraph) {
  if (HasContent(paragraph)) return;
  while (dom::Node* child = paragraph.FirstChild()) std::ignore = paragraph.RemoveChild(*child);
  std::ignore = paragraph.AppendChild(NewHtmlElement(paragraph, "br"_name));
}

// Leaves `range` collapsed where it began. What is left of the last paragraph joins the first.
void DeleteAndJoin(dom::Range& range, dom::Element& host) {
  if (range.IsCollapsed()) return;
  dom::Range& caret = dom::Range::Between(range.Start(), range.Start());
  dom::Node& first = ParagraphOf(range.StartContainer(), host);
  dom::Node& last = ParagraphOf(range.EndContainer(), host);
  std::ignore = range.DeleteContents();
  if (!last.Contains(&first) && last.Parent()) {
    RemovePlaceholder(first);
    RemovePlaceholder(last);
    dom::Node& parent = first.Contains(&last) ? *last.Parent() : first;
    for (size_t left = dom::LengthOf(last); left > 0 && last.FirstChild(); --left) {
      std::ignore = parent.InsertBefore(*last.FirstChild(), &parent == last.Parent() ? &last : nullptr);
    }
    if (last.Parent()) std::ignore = last.Parent()->RemoveChild(last);
  }
  range.Set(caret.Start(), caret.Start());
}

BoundaryPoint InsertTextAt(dom::Range& caret, const DomString& data) {
  const BoundaryPoint at = caret.Start();
  if (auto* text = dom::As<dom::Text>(at.node.Get())) {
    std::ignore = text->InsertData(at.offset, data);
    return {text, static_cast<uint32_t>(at.offset + data.size())};
  }
  RemovePlaceholder(*at.node);
  auto& text = *Make<dom::Text>(at.node->NodeDocument(), data);
  std::ignore = caret.InsertNode(text);
  return {&text, static_cast<uint32_t>(data.size())};
}

BoundaryPoint SplitParagraph(dom::Range& caret, dom::Element& host) {
  auto& paragraph = static_cast<dom::Element&>(ParagraphOf(caret.StartContainer(), host));
  const bool continues = paragraph.IsHtml("p"_name) || paragraph.IsHtml("li"_name);
  dom::Element& next =
      NewHtmlElement(host, continues && &paragraph != &host ? paragraph.LocalName() : Atom("div"_name));
  if (const auto rest = dom::Range::Between(caret.Start(), {&paragraph, dom::LengthOf(paragraph)}).ExtractContents()) {
    std::ignore = next.AppendChild(**rest);
  }
  EnsurePlaceholder(paragraph);
  EnsurePlaceholder(next);
  dom::Node* parent = &paragraph == &host ? &host : paragraph.Parent();
  if (parent)
    std::ignore =
        parent->InsertBefore(next, parent == &host && &paragraph == &host ? nullptr : paragraph.NextSibling());
  return EdgeOf(next, false);
}

// Returns where the caret goes, or nothing if there was nothing to change.
std::optional<BoundaryPoint> ChangeContent(dom::Range& range, html::HtmlElement& host, const EditCommand& command) {
  const bool deletes = command.kind == EditCommand::kDeleteBackward || command.kind == EditCommand::kDeleteForward;
  if (deletes && range.IsCollapsed()) {
    const BoundaryPoint caret = range.Start();
    const BoundaryPoint other = StepFrom(caret, host, command.kind == EditCommand::kDeleteForward, command.by_word);
    if (other == caret) return std::nullopt;
    range.Set(std::min(caret, other), std::max(caret, other));
  }
  DeleteAndJoin(range, host);
  if (deletes) return range.Start();
  if (command.kind == EditCommand::kInsert) return InsertTextAt(range, command.text);
  if (host.ContentEditable() == "plaintext-only") return InsertTextAt(range, "\n");
  if (!command.extends_selection) return SplitParagraph(range, host);
  std::ignore = range.InsertNode(NewHtmlElement(host, "br"_name));
  return range.End();
}

// A selection that is elsewhere comes to the start of the host. Null once the document has lost its frame.
dom::Selection* SelectionInside(dom::Element& host) {
  dom::Selection* selection = host.IsConnected() ? dom::Selection::Of(host.NodeDocument()) : nullptr;
  if (!selection) return nullptr;
  css::StyleEngine::From(host.NodeDocument()).UpdateStyle();
  if (!host.Contains(selection->AnchorNode()) || !host.Contains(selection->FocusNode())) {
    const BoundaryPoint start = EdgeOf(host, false);
    std::ignore = selection->Collapse(start.node.Get(), start.offset);
  }
  return host.Contains(selection->FocusNode()) ? selection : nullptr;
}

}  // namespace

void EditContent(html::HtmlElement& host, const EditCommand& command) {
  if (command.ChangesText() && !FireInputEvent(host, "beforeinput"_name, command)) return;
  dom::Selection* selection = SelectionInside(host);
  if (!selection) return;
  if (command.kind == EditCommand::kSelectAll) return void(selection->SelectAllChildren(host));
  if (!command.ChangesText()) {
    const BoundaryPoint caret = CaretAfterMove({selection->FocusNode(), selection->FocusOffset()}, host, command);
    std::ignore = command.extends_selection ? selection->Extend(*caret.node, caret.offset)
                                            : selection->Collapse(caret.node.Get(), caret.offset);
  } else if (const std::optional<BoundaryPoint> caret =
                 ChangeContent(selection->GetRange()->CloneRange(), host, command)) {
    std::ignore = selection->Collapse(caret->node.Get(), caret->offset);
    FireInputEvent(host, "input"_name, command);
  }
}

}  // namespace bulkhead::input
