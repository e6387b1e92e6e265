#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/geometry.h"
#include "renderer_process/web/window.h"

namespace bulkhead::web {

// What a DevTools client can change. Without a size, it is the viewport's.
struct ScreenFacts {
  Size size = {};
  bool is_mobile = false;
  std::string orientation = "landscape-primary";
  uint32_t angle = 0;
  double page_scale = 1;  // Of a phone that shows a wider page than itself.
};

// https://w3c.github.io/screen-orientation/
class ScreenOrientation final : public dom::EventTarget {
 public:
  std::string_view InterfaceName() const override { return "ScreenOrientation"; }

  const std::string& Type() const { return facts_.orientation; }
  uint32_t Angle() const { return facts_.angle; }

 private:
  friend class Screen;

  ScreenFacts facts_;
};

// It describes the viewport, as the standard allows, and so tells a page nothing of the real display.
// https://drafts.csswg.org/cssom-view/#web-exposed-screen-information
class Screen final : public ScriptObject {
 public:
  explicit Screen(Window& window) : window_(&window) {}

  std::string_view InterfaceName() const override { return "Screen"; }
  void Trace(Visitor* visitor) const override {
    ScriptObject::Trace(visitor);
    visitor->Trace(window_);
    visitor->Trace(orientation_);
  }

  const ScreenFacts& Facts() const { return orientation_->facts_; }
  void SetFacts(ScreenFacts facts) { orientation_->facts_ = std::move(facts); }
  void SetPageScale(double scale) { orientation_->facts_.page_scale = scale; }

  int32_t Width() const { return Facts().size.width ? Facts().size.width : window_->ViewportSize().width; }
  int32_t Height() const { return Facts().size.height ? Facts().size.height : window_->ViewportSize().height; }
  uint32_t ColorDepth() const { return 24; }
  ScreenOrientation& Orientation() const { return *orientation_; }

 private:
  Member<Window> window_;
  Member<ScreenOrientation> orientation_ = Make<ScreenOrientation>();
};

}  // namespace bulkhead::web
