#include "browser_process/ui/view.h"

#include <cmath>

#include "browser_process/plugins/plugin_instance.h"
#include "browser_process/process_model/renderer_host.h"

namespace bulkhead::browser {

void View::Place(const Rect& area, float scale) {
  if (area == area_ && scale == scale_) return;
  area_ = area;
  scale_ = scale;
  const auto side = [scale](int pixels) {
    return std::clamp(static_cast<int>(std::ceil(static_cast<float>(pixels) / scale)), 1, kMaxViewportSide);
  };
  tab_.MainFrame().SetDeviceScale(scale);
  tab_.MainFrame().SetViewport({side(area.width), side(area.height)});
}

void View::AddSurfaces(std::vector<SurfaceRef>& surfaces) const {
  for (FrameHost* frame : tab_.MainFrame().Subtree()) {
    if (!frame->Renderer() || !frame->IsLocalRoot()) continue;
    frame->GetBrowser().Gpu().Connect(*frame->Renderer());
    surfaces.push_back({frame->Renderer()->Id(), frame->Id(),
                        frame->Parent() ? frame->Parent()->LocalRoot().Id() : FrameId{}, 0, area_.y});
  }
  for (const FrameHost* frame : tab_.MainFrame().Subtree()) {
    if (const auto surface = frame->Plugin() ? frame->Plugin()->Surface(0) : std::nullopt) surfaces.push_back(*surface);
  }
}

void View::Dispatch(proto::InputEvent event, Task on_handled) {
  const proto::MouseInput::Type type = event.mouse().type();
  if (event.has_mouse()) {
    event.mutable_mouse()->set_x((event.mouse().x() - area_.x) / scale_);
    event.mutable_mouse()->set_y((event.mouse().y() - area_.y) / scale_);
  }
  const bool is_motion = event.has_mouse() && (type == proto::MouseInput::MOVE || type == proto::MouseInput::WHEEL);
  if (type == proto::MouseInput::WHEEL && ScrollsWithoutMainThread(event.mouse())) return;
  if (is_motion && !has_motion_) return DeliverMotion(std::move(event));
  if (std::optional<proto::InputEvent> earlier = std::exchange(next_motion_, std::nullopt)) {
    if (is_motion && earlier->mouse().type() == type) {
      event.mutable_mouse()->set_delta_x(event.mouse().delta_x() + earlier->mouse().delta_x());
      event.mutable_mouse()->set_delta_y(event.mouse().delta_y() + earlier->mouse().delta_y());
    } else {
      Deliver(std::move(*earlier), nullptr);
    }
  }
  is_motion ? void(next_motion_ = std::move(event)) : Deliver(std::move(event), std::move(on_handled));
}

// The page's listeners, and its inner scrollers, have the first say. But a page that is stuck can still be read.
bool View::ScrollsWithoutMainThread(const proto::MouseInput& wheel) const {
  constexpr std::chrono::milliseconds kPatience(250);
  const FrameHost& frame = tab_.MainFrame();
  if (!frame.Renderer() || unanswered_ == 0 || Clock::now() - last_progress_ < kPatience) return false;
  frame.GetBrowser().Gpu().Scroll({frame.Renderer()->Id(), frame.Id(), {}, 0},
                                  {static_cast<float>(wheel.delta_x()), static_cast<float>(wheel.delta_y())});
  return true;
}

void View::DeliverMotion(proto::InputEvent event) {
  has_motion_ = true;
  Deliver(std::move(event), [this] {
    has_motion_ = false;
    if (std::optional<proto::InputEvent> next = std::exchange(next_motion_, std::nullopt))
      DeliverMotion(std::move(*next));
  });
}

void View::Deliver(proto::InputEvent event, Task on_handled) {
  if (unanswered_++ == 0) last_progress_ = Clock::now();
  tab_.Input().Dispatch(std::move(event), weak_factory_.Guard([this, on_handled = std::move(on_handled)] mutable {
    --unanswered_;
    last_progress_ = Clock::now();
    if (on_handled) on_handled();
  }));
}

}  // namespace bulkhead::browser
