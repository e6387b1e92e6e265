#pragma once

#include <expected>
#include <functional>
#include <string>
#include <vector>

#include "base/geometry.h"
#include "base/weak_ptr.h"
#include "proto/browser_renderer.pb.h"
#include "renderer_process/compositor/compositor.h"
#include "renderer_process/scheduler/frame_clock.h"

namespace bulkhead::page {

class ActiveDocument;

// Takes one document through "update the rendering", and to the compositor when somebody wants its picture.
class FrameRendering {
 public:
  explicit FrameRendering(ActiveDocument& document);

  // Before anything is styled, and again when the browser changes it.
  void SetState(const proto::FrameState& state);
  // A hidden tab has no rendering opportunities.
  void ScheduleFrame();
  void HurryFrame() { frame_clock_.Hurry(); }
  bool IsOnDisplay() { return LocalRoot().Surface().is_shown; }
  // Forces a rendering update, waits for the images that it turns out to need, and submits the frame. `on_done` gets
  // the layer tree if the order asks for that instead. It is dropped if the document goes first.
  void ProduceFrame(const proto::FrameCommand::ProduceFrame& order, std::function<void(std::string)> on_done);

  // Likewise, but gives a PDF, or why there is none.
  void Print(const proto::PrintSettings& settings,
             std::function<void(std::expected<std::string, std::string>)> on_done);

 private:
  void UpdateTheRendering(TimeTicks frame_time, bool is_for_screenshot = false);
  void AdoptCompositorScroll();
  void CommitForDisplay();
  // Runs `then` when this document, and those of the local frames in it, are ready to be painted.
  void PrepareToPaint(Task then);
  // The nearest frame at or above this one that has a surface of its own.
  FrameRendering& LocalRoot();
  compositor::SurfaceState Surface() const;

  // All in the document's coordinates.
  Rect VisibleRect() const;
  Rect WholePage() const;
  compositor::Commit Paint(const Rect& area, bool may_scroll) const;

  ActiveDocument& document_;
  scheduler::FrameClock frame_clock_;
  bool shows_layer_borders_ = false;
  bool is_hidden_ = false;
  PointF scrolled_;  // How much of the compositor's scrolling the document has had.
  WeakPtrFactory<FrameRendering> weak_factory_{this};
};

}  // namespace bulkhead::page
