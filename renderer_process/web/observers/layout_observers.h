#pragma once

#include <vector>

#include "base/geometry.h"
#include "base/time.h"
#include "renderer_process/dom/element.h"

namespace bulkhead::web {

class IntersectionObserver;
class MediaQueryList;
class ResizeObserver;
class Window;

// What one window's "update the rendering" must report to. It keeps no observer alive: their targets do.
// https://html.spec.whatwg.org/#update-the-rendering
class LayoutObservers final : public GcObject {
 public:
  static LayoutObservers& Of(dom::Document& document);

  void Trace(Visitor* visitor) const override;

  void Add(ResizeObserver& observer);
  void Add(IntersectionObserver& observer);
  void Add(MediaQueryList& list);

  // An observer and its target call these as the one starts and stops observing the other.
  static void Attach(dom::Element& target, GcObject& observer, dom::Document& document);
  static void Detach(dom::Element& target, GcObject& observer);

 private:
  friend void ReportMediaChanges(Window& window);
  friend void UpdateLayoutObservers(Window& window, TimeTicks frame_time);

  void DeliverResizes(Window& window);
  void UpdateIntersections(Window& window, double time);

  std::vector<WeakMember<ResizeObserver>> resize_observers_;
  std::vector<WeakMember<IntersectionObserver>> intersection_observers_;
  std::vector<WeakMember<MediaQueryList>> media_lists_;
  bool intersection_task_is_queued_ = false;
};

// The step before the animation frame callbacks.
// https://drafts.csswg.org/cssom-view/#evaluate-media-queries-and-report-changes
void ReportMediaChanges(Window& window);
// The steps after them: resize observers are called at once, and intersection observers from a task.
void UpdateLayoutObservers(Window& window, TimeTicks frame_time);

}  // namespace bulkhead::web
