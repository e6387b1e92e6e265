#pragma once

#include <string_view>

#include "renderer_process/dom/document.h"
#include "renderer_process/layout/geometry.h"
#include "renderer_process/web/screen.h"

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
  double Scale() const {
    Window* window = Window::Of(*document_);
    if (!window) return 1;
    window->ViewportSize();  // The scale is worked out with it.
    return window->GetScreen().Facts().page_scale;
  }
  double PageLeft() const { return layout::ScrollX(*document_); }
  double PageTop() const { return layout::ScrollY(*document_); }
  double Width() const { return layout::InnerWidth(*document_); }
  double Height() const { return layout::InnerHeight(*document_); }

 private:
  Member<dom::Document> document_;
};

}  // namespace bulkhead::web
