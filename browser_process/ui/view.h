#pragma once

#include <optional>
#include <string>
#include <vector>

#include "browser_process/tabs/tab.h"

namespace bulkhead::browser {

// A tab as one part of the window: where it is, how large it is drawn, and the way in for the window's input.
class View {
 public:
  explicit View(Tab& tab) : tab_(tab) {}

  // `area` is in the window's pixels, of which `scale` make a CSS pixel.
  void Place(const Rect& area, float scale);
  // Adds one for each renderer or plugin that has a part of the picture, and connects those to the GPU process.
  void AddSurfaces(std::vector<SurfaceRef>& surfaces) const;

  // What its page has last asked for.
  const std::string& Cursor() const { return tab_.Input().Cursor(); }

  // `on_handled` may be empty.
  void Dispatch(proto::InputEvent event, Task on_handled = nullptr);

 private:
  void Deliver(proto::InputEvent event, Task on_handled);
  void DeliverMotion(proto::InputEvent event);
  bool ScrollsWithoutMainThread(const proto::MouseInput& wheel) const;

  Tab& tab_;
  Rect area_;
  float scale_ = 0;
  // A mouse reports far more often than a page can draw. While the page has one motion, the next ones are merged.
  bool has_motion_ = false;
  std::optional<proto::InputEvent> next_motion_;
  size_t unanswered_ = 0;
  TimeTicks last_progress_;  // When it last answered, or was given input with none outstanding.
  WeakPtrFactory<View> weak_factory_{this};
};

}  // namespace bulkhead::browser
