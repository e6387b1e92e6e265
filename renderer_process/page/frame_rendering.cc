#include "renderer_process/page/frame_rendering.h"

#include "renderer_process/layout/geometry.h"
#include "renderer_process/layout/layout_engine.h"
#include "renderer_process/page/active_document.h"
#include "renderer_process/page/frame.h"
#include "renderer_process/web/observers/layout_observers.h"
#include "renderer_process/web/window.h"

namespace bulkhead::page {

FrameRendering::FrameRendering(ActiveDocument& document)
    : document_(document), frame_clock_([this](TimeTicks frame_time) { UpdateTheRendering(frame_time); }) {}

// With no window to show it, a frame needs no layout and no paint.
// https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering
void FrameRendering::UpdateTheRendering(TimeTicks frame_time) {
  if (document_.IsDetached() || document_.Document().IsRenderBlocked()) return;
  layout::RunScrollSteps(document_.Document());
  web::ReportMediaChanges(document_.Window());
  document_.Window().RunAnimationFrameCallbacks(frame_time);
  web::UpdateLayoutObservers(document_.Window(), frame_time);
  document_.Children().UpdateSizes();
}

void FrameRendering::ProduceFrame(const proto::FrameCommand::ProduceFrame& order, Task on_submitted) {
  Task submit = [this, order, on_submitted = std::move(on_submitted)] mutable {
    document_.Children().UpdateSizes();
    Rect area = {order.x(), order.y(), order.width(), order.height()};
    if (area.IsEmpty()) area = order.whole_page() ? WholePage() : VisibleRect();
    document_.Services().compositor.Submit({document_.GetFrame().Id(), order.frame_token(), area, Paint(area)});
    on_submitted();
  };
  if (document_.HasBeenStopped()) return submit();
  UpdateTheRendering(scheduler::EventLoop::Current().Now());
  // Only style knows which background images are used, and it may not have run yet.
  document_.Fetches().WhenImagesHaveLoaded([this] { layout::LayoutEngine::From(document_.Document()).UpdateLayout(); },
                                           std::move(submit));
}

Rect FrameRendering::VisibleRect() const {
  dom::Document& document = document_.Document();
  return Rect::At({static_cast<int>(layout::ScrollX(document)), static_cast<int>(layout::ScrollY(document))},
                  document_.Viewport());
}

Rect FrameRendering::WholePage() const {
  dom::Element* scroller = layout::ScrollingElement(document_.Document());
  const Rect content = scroller ? Rect{0, 0, layout::ScrollWidth(*scroller), layout::ScrollHeight(*scroller)} : Rect{};
  return content.Union(Rect::At({}, document_.Viewport()));
}

paint::PaintedDocument FrameRendering::Paint(const Rect& area) const {
  const Rect visible = VisibleRect();
  const int margin = std::max(
      {0, visible.x - area.x, visible.y - area.y, area.Right() - visible.Right(), area.Bottom() - visible.Bottom()});
  return paint::PaintDocument(
      document_.Document(),
      {.margin = static_cast<float>(margin), .transparent = document_.GetFrame().Context().Parent() != nullptr});
}

}  // namespace bulkhead::page
