#pragma once

#include "base/geometry.h"
#include "proto/browser_renderer.pb.h"
#include "renderer_process/paint/paint_document.h"
#include "renderer_process/scheduler/frame_clock.h"

namespace bulkhead::page {

class ActiveDocument;

// Takes one document through "update the rendering", and to the compositor when somebody wants its picture.
class FrameRendering {
 public:
  explicit FrameRendering(ActiveDocument& document);

  void ScheduleFrame() { frame_clock_.RequestFrame(); }
  // Forces a rendering update, waits for the images that it turns out to need, and submits the frame. `on_submitted`
  // is dropped if the document goes first.
  void ProduceFrame(const proto::FrameCommand::ProduceFrame& order, Task on_submitted);

 private:
  void UpdateTheRendering(TimeTicks frame_time);
  // All in the document's coordinates.
  Rect VisibleRect() const;
  Rect WholePage() const;
  paint::PaintedDocument Paint(const Rect& area) const;

  ActiveDocument& document_;
  scheduler::FrameClock frame_clock_;
};

}  // namespace bulkhead::page
