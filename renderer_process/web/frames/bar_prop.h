#pragma once

#include "renderer_process/platform/script_object.h"
#include "renderer_process/web/frames/browsing_context.h"
#include "renderer_process/web/window.h"

namespace bulkhead::web {

// `window.menubar` and its like. They tell only whether a popup was asked for, and nothing of the real window.
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#browser-interface-elements
class BarProp final : public ScriptObject {
 public:
  explicit BarProp(Window& window) : window_(&window) {}

  std::string_view InterfaceName() const override { return "BarProp"; }
  void Trace(Visitor* visitor) const override {
    ScriptObject::Trace(visitor);
    visitor->Trace(window_);
  }

  bool IsVisible() const { return !window_->IsDetached() && !window_->Frame().Top().features.hides_bars; }

 private:
  Member<Window> window_;
};

}  // namespace bulkhead::web
