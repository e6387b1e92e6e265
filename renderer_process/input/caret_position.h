#pragma once

#include <vector>

#include "renderer_process/dom/ranges/range.h"
#include "renderer_process/dom/shadow_root.h"
#include "renderer_process/layout/geometry.h"

namespace bulkhead::input {

struct CaretPositionOptions {
  std::vector<dom::ShadowRoot*> shadow_roots = {};
};

// https://drafts.csswg.org/cssom-view/#caretposition
class CaretPosition final : public ScriptObject {
 public:
  // Null outside the viewport. It does not look into a shadow tree that `options` do not name.
  static CaretPosition* FromPoint(dom::Document& document, double x, double y, const CaretPositionOptions& options);

  explicit CaretPosition(const dom::BoundaryPoint& point) : point_(point) {}
  std::string_view InterfaceName() const override { return "CaretPosition"; }
  void Trace(Visitor* visitor) const override;

  dom::Node& OffsetNode() const { return *point_.node; }
  uint32_t Offset() const { return point_.offset; }
  layout::DomRect* GetClientRect() const;

 private:
  dom::BoundaryPoint point_;
};

}  // namespace bulkhead::input
