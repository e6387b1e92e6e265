#pragma once

#include <string_view>

#include "renderer_process/dom/document.h"
#include "renderer_process/layout/geometry.h"

namespace bulkhead::web {

// With no pinch zoom it is always the layout viewport, whose events are the window's.
// https://drafts.csswg.org/cssom-view/#visualViewport
class VisualViewport final : public dom::EventTarget {
 public:
  explicit VisualViewport(dom::Document& document) : document_(&document) {}

  std::string_view InterfaceName() const override { return "VisualViewport"; }
  void Trace(Visitor* visitor) const override {
    EventTarget::Trace(visitor);
    visitor->Trace(document_);
  }

  double Offset() const { return 0; }
  double Scale() const { return 1; }
  double PageLeft() const { return layout::ScrollX(*document_); }
  double PageTop() const { return layout::ScrollY(*document_); }
  double Width() const { return layout::InnerWidth(*document_); }
  double Height() const { return layout::InnerHeight(*document_); }

 private:
  Member<dom::Document> document_;
};

}  // namespace bulkhead::web
