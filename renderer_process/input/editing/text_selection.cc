#include "renderer_process/input/editing/text_selection.h"

#include "renderer_process/dom/ranges/selection.h"
#include "renderer_process/html/editing_host.h"
#include "renderer_process/input/editing/editor.h"
#include "renderer_process/input/editing/visible_text.h"
#include "renderer_process/layout/caret_geometry.h"
#include "renderer_process/layout/geometry.h"
#include "renderer_process/layout/text_on_lines.h"

namespace bulkhead::input {
namespace {

// Through a short line and on to a long one, the caret comes back to where it was.
std::optional<dom::BoundaryPoint> CaretOnNextLine(dom::Node& scope, const dom::BoundaryPoint& from, bool is_below,
                                                  bool by_page) {
  dom::Document& document = scope.NodeDocument();
  const std::optional<layout::Caret> caret = layout::CaretAt(from);
  if (!caret) return std::nullopt;
  Editor::Column& column = Editor::Of(document).column;
  if (column.caret != from) column.x = layout::ContentToDocument(*caret->container, caret->rect).x;
  dom::Element& bounds = scope.IsElement() ? static_cast<dom::Element&>(scope) : *document.DocumentElement();
  const int page = std::min(layout::ClientHeight(bounds), layout::InnerHeight(document));
  const std::optional<dom::BoundaryPoint> next =
      layout::PositionOnNextLine(bounds, from, column.x, is_below,
                                 by_page ? (layout::LayoutUnit(page) - caret->rect.height * 2).NonNegative() : 0);
  if (next) column.caret = *next;
  return next;
}

dom::BoundaryPoint MovedCaret(dom::Node& scope, const dom::BoundaryPoint& from, Granularity step, bool forwards) {
  const VisibleText text(scope);
  uint32_t index = text.IndexOf(from);
  std::optional<dom::BoundaryPoint> found;
  if (step == Granularity::kLine || step == Granularity::kPage) {
    found = CaretOnNextLine(scope, from, forwards, step == Granularity::kPage);
  } else if (step == Granularity::kLineBoundary && !dom::IsHtml(&scope, "input"_name)) {
    const std::optional<layout::Caret> caret = layout::CaretAt(from);
    if (caret) found = layout::EdgeOfLine(from, forwards != caret->container->IsRtl());
  }
  if (found && scope.Contains(found->node.Get())) {
    index = text.IndexOf(*found);
  } else if (step <= Granularity::kWord) {
    index = StepInText(text.Text(), index, forwards, step == Granularity::kWord);
  } else if (step == Granularity::kParagraphBoundary) {
    index = forwards ? text.ParagraphAround(index).second : text.ParagraphAround(index).first;
  } else {
    index = forwards ? text.Text().size() : 0;
  }
  return found && found->node->IsText() && scope.Contains(found->node.Get()) ? *found : text.CaretAt(index);
}

}  // namespace

std::optional<TextSelection> TextSelection::Of(dom::Document& document) {
  if (html::TextControl* control = html::TextControl::FocusedIn(document))
    return TextSelection{control, {control, control->GetSelection().anchor}, {control, control->GetSelection().focus}};
  const dom::Selection* selection = dom::Selection::Of(document);
  if (!selection) return std::nullopt;
  dom::Node* anchor = selection->AnchorNode();
  dom::Node* focus = selection->FocusNode();
  if (dom::Node* host = html::EditingHostOf(document.FocusedElement());
      host && !(host->Contains(anchor) && host->Contains(focus))) {
    const dom::BoundaryPoint start = VisibleText(*host).CaretAt(0);
    return TextSelection{host, start, start};
  }
  if (!anchor || !anchor->IsConnected()) return std::nullopt;
  dom::Node* host = html::EditingHostOf(&selection->GetRange()->CommonAncestor());
  return TextSelection{
      host ? host : &anchor->Root(), {anchor, selection->AnchorOffset()}, {focus, selection->FocusOffset()}};
}

dom::Node& TextSelection::ScopeAround(dom::Node& node) {
  if (auto* control = dom::As<html::TextControl>(&node); control && control->HasText()) return node;
  dom::Node* host = html::EditingHostOf(&node);
  return host ? *host : node.Root();
}

bool TextSelection::IsEditable() const {
  return Control() ? Control()->HasState(dom::ElementState::kReadWrite) : html::EditingHostOf(scope) != nullptr;
}

bool TextSelection::IsRich() const {
  const html::HtmlElement* host = Control() ? nullptr : html::EditingHostOf(scope);
  return host && host->ContentEditable() == "true";
}

DomString TextSelection::PlainText() const {
  if (IsCollapsed()) return {};
  dom::Node* root = anchor.node.Get();
  while (!root->Contains(focus.node.Get())) root = root->Parent();
  const VisibleText text(Control() ? *scope : ParagraphOf(*root));
  return text.PlainText(text.IndexOf(Start()), text.IndexOf(End()));
}

void TextSelection::Apply() const {
  if (Control()) return Control()->SetSelection({anchor.offset, focus.offset});
  if (dom::Selection* selection = dom::Selection::Of(scope->NodeDocument()))
    std::ignore = selection->SetBaseAndExtent(*anchor.node, anchor.offset, *focus.node, focus.offset);
}

void TextSelection::Move(Granularity granularity, bool forwards, bool extends) {
  const bool only_collapses = !extends && !IsCollapsed() && granularity == Granularity::kCharacter;
  if (!extends && granularity != Granularity::kWord) focus = forwards ? End() : Start();
  if (!only_collapses) focus = MovedCaret(*scope, focus, granularity, forwards);
  if (!extends) anchor = focus;
}

}  // namespace bulkhead::input
