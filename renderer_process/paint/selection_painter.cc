#include "renderer_process/paint/selection_painter.h"

#include "renderer_process/dom/document.h"
#include "renderer_process/dom/ranges/selection.h"
#include "renderer_process/dom/tree_traversal.h"
#include "renderer_process/html/editing_host.h"
#include "renderer_process/html/forms/text_control.h"

namespace bulkhead::paint {

SelectionPainter::SelectionPainter(dom::Document& document, bool hides_caret) : hides_caret_(hides_caret) {
  if (html::TextControl* control = html::TextControl::FocusedIn(document)) {
    const html::TextControl::Selection selection = control->GetSelection();
    if (selection.anchor != selection.focus) {
      selected_[control] = {selection.Start(), selection.End()};
    } else if (control->HasState(dom::ElementState::kReadWrite)) {
      PlaceCaret({control, selection.focus});
    }
    return;
  }
  const auto* selection = static_cast<const dom::Selection*>(document.Part(dom::DocumentSlot::kSelection));
  const dom::Range* range = selection ? selection->GetRange() : nullptr;
  if (!range) return;
  if (range->IsCollapsed()) {
    const dom::Element* host = html::EditingHostOf(&range->StartContainer());
    if (host && host->Contains(document.FocusedElement())) PlaceCaret(range->Start());
    return;
  }
  for (dom::Node *node = range->First(), *past = range->PastLast(); node != past;
       node = dom::NextInTree(*node, nullptr)) {
    const layout::Box* box = layout::Box::Of(*node);
    if (!box || (!node->IsText() && box->Kind() != layout::BoxKind::kReplaced)) continue;
    if (box->Style().user_select != css::UserSelect::kNone || html::EditingHostOf(node))
      selected_[node] = node->IsText() ? range->PartOf(*node) : std::pair(0U, 1U);
  }
}

void SelectionPainter::PlaceCaret(const dom::BoundaryPoint& point) {
  if (!hides_caret_) caret_ = layout::CaretAt(point);
  if (!caret_) return;
  const css::ComputedStyle& style = (point.node->Box() ? layout::Box::Of(*point.node) : caret_->container)->Style();
  caret_color_ = style.caret_color ? style.Resolve(*style.caret_color) : style.color;
}

void SelectionPainter::PaintHighlight(Recorder& recorder, const layout::LineItem& item, layout::Offset origin) {
  // It lets through enough that text of any colour stays legible.
  constexpr Color kHighlight = {0x33, 0x84, 0xff, 0x66};
  if (selected_.empty()) return;
  const bool is_text = item.type == layout::LineItem::Type::kText;
  if (!is_text && (item.box->Kind() != layout::BoxKind::kReplaced || !item.box->IsPrincipal())) return;
  const auto found = selected_.find(is_text ? layout::SourceOfText(*item.box) : item.box->GetNode());
  if (found == selected_.end()) return;
  layout::LayoutRect rect = item.rect;
  if (is_text) {
    if (!last_text_ || &last_text_->Source() != found->first) last_text_.emplace(*found->first);
    rect = last_text_->RectOf(item, found->second.first, found->second.second);
  }
  recorder.Fill(Snap(rect.Moved(origin)), kHighlight);
}

void SelectionPainter::PaintCaret(Recorder& recorder, layout::Offset origin) const {
  // At the far end of a field it stays inside the clip.
  const layout::Box& box = *caret_->container;
  layout::LayoutRect rect = {caret_->rect.x, caret_->rect.y, std::max<layout::LayoutUnit>(caret_->rect.width, 1),
                             std::max<layout::LayoutUnit>(caret_->rect.height, 1)};
  if (box.ClipsOverflow() && rect.x == box.placement.fragment->PaddingBox().Right() + box.placement.scroll.x)
    rect.x -= 1;
  recorder.Fill(Snap(rect.Moved(origin)), caret_color_);
}

}  // namespace bulkhead::paint
