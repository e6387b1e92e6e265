#include "renderer_process/input/caret_position.h"

#include <algorithm>

#include "renderer_process/dom/document.h"
#include "renderer_process/html/forms/text_control.h"
#include "renderer_process/layout/caret_geometry.h"
#include "renderer_process/layout/range_geometry.h"

namespace bulkhead::input {

CaretPosition* CaretPosition::FromPoint(dom::Document& document, double x, double y,
                                        const CaretPositionOptions& options) {
  dom::Element* element = layout::InnermostElementAt(document, x, y);
  auto* control = dom::As<html::TextControl>(element);
  if (!element) return nullptr;
  std::optional<dom::BoundaryPoint> point =
      layout::CaretPositionAt(control && control->HasText() ? *element : *document.DocumentElement(), x, y);
  if (!point) return nullptr;
  while (const dom::ShadowRoot* root = dom::ContainingShadowRoot(*point->node)) {
    const auto reveals = [root](const dom::ShadowRoot* named) {
      return dom::IsShadowIncludingInclusiveAncestor(*root, named);
    };
    if (std::ranges::any_of(options.shadow_roots, reveals)) break;
    point = dom::BoundaryPoint::Before(*root->Host());
  }
  return Make<CaretPosition>(*point);
}

void CaretPosition::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(point_.node);
}

// Null in a control, whose text no range reaches, and once the place is gone.
layout::DomRect* CaretPosition::GetClientRect() const {
  if (dom::Is<html::TextControl>(point_.node.Get()) || !point_.node->IsConnected() ||
      point_.offset > dom::LengthOf(*point_.node))
    return nullptr;
  return &layout::RangeBoundingRect(dom::Range::Between(point_, point_));
}

}  // namespace bulkhead::input
