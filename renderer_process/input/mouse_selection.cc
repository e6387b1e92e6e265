#include "renderer_process/input/mouse_selection.h"

#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/flat_tree.h"
#include "renderer_process/input/editing/text_selection.h"
#include "renderer_process/input/editing/visible_text.h"
#include "renderer_process/layout/caret_geometry.h"

namespace bulkhead::input {
namespace {

// A press on a toolbar's button leaves the selection for that button to work on.
bool CanStartSelection(dom::Element& target) {
  for (const dom::Element* at = &target; at; at = dom::flat_tree::ParentElement(*at)) {
    if (at->IsHtml("button"_name) || at->IsHtml("select"_name) || at->IsHtml("input"_name)) return false;
  }
  return css::StyleOf(target) && css::StyleOf(target)->user_select != css::UserSelect::kNone;
}

std::optional<dom::BoundaryPoint> PositionInScope(dom::Node& scope, double x, double y) {
  dom::Element* bounds =
      scope.IsElement() ? static_cast<dom::Element*>(&scope) : scope.NodeDocument().DocumentElement();
  const std::optional<dom::BoundaryPoint> point = bounds ? layout::CaretPositionAt(*bounds, x, y) : std::nullopt;
  return point && scope.Contains(point->node.Get()) ? point : std::nullopt;
}

std::pair<dom::BoundaryPoint, dom::BoundaryPoint> UnitAround(const dom::BoundaryPoint& point, uint32_t click_count) {
  if (click_count < 2) return {point, point};
  const VisibleText text(html::TextControl::IsInstance(*point.node) ? *point.node : ParagraphOf(*point.node));
  const uint32_t index = text.IndexOf(point);
  const auto [from, to] = click_count == 2 ? text.WordAround(index) : text.ParagraphAround(index);
  return from < to ? text.RangeOf(from, to) : std::pair(point, point);
}

}  // namespace

void MouseSelection::Begin(dom::Element& target, const proto::MouseInput& mouse, bool extends, bool follows_mouse) {
  dom::Document& document = target.NodeDocument();
  css::StyleEngine::From(document).UpdateStyle();
  scope_ = &TextSelection::ScopeAround(target);
  const bool is_control = html::TextControl::IsInstance(*scope_);
  const bool is_in_text = scope_->IsElement();
  if (is_control ? document.FocusedElement() != &target : !is_in_text && !(follows_mouse && CanStartSelection(target)))
    return;
  if (!is_control && !target.FireEvent("selectstart"_name, {.bubbles = true, .cancelable = true})) return;
  const std::optional<dom::BoundaryPoint> point = PositionInScope(*scope_, mouse.x(), mouse.y());
  if (!point) return;
  click_count_ = mouse.click_count();
  auto [start, end] = UnitAround(*point, click_count_);
  const std::optional<TextSelection> before = extends ? TextSelection::Of(document) : std::nullopt;
  if (before && before->scope == scope_.Get()) start = end = before->anchor;
  origin_ = Make<dom::AbstractRange>(start, end);
  SelectTo(*point);
  if (!follows_mouse) End();
}

void MouseSelection::ExtendTo(double x, double y) {
  if (!origin_ || !scope_->Contains(&origin_->StartContainer()) || !scope_->Contains(&origin_->EndContainer())) return;
  const std::optional<dom::BoundaryPoint> point = PositionInScope(*scope_, x, y);
  if (!point) return;
  SelectTo(*point);
  layout::RevealCaret(*point);
}

void MouseSelection::SelectTo(const dom::BoundaryPoint& point) const {
  const auto [start, end] = UnitAround(point, click_count_);
  const bool is_backward = start < origin_->Start();
  TextSelection{scope_.Get(), is_backward ? origin_->End() : origin_->Start(),
                is_backward ? start : std::max(end, origin_->End())}
      .Apply();
}

}  // namespace bulkhead::input
