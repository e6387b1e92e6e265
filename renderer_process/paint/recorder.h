#pragma once

#include <cstddef>
#include <initializer_list>
#include <utility>

#include "renderer_process/paint/display_list.h"
#include "renderer_process/paint/rounded_rect.h"

namespace bulkhead::paint {

// Writes a display list, leaving out what cannot show in the region that is being painted.
class Recorder {
 public:
  explicit Recorder(const RectF& region) : region_(region) {}

  // What can still show, in the present coordinates and within the present clips.
  const RectF& Region() const { return region_; }
  bool Touches(const RectF& bounds) const {
    return bounds.x < region_.Right() && region_.x < bounds.Right() && bounds.y < region_.Bottom() &&
           region_.y < bounds.Bottom();
  }

  template <typename Operation>
  void Add(const RectF& bounds, Operation operation) {
    if (!bounds.IsEmpty() && Touches(bounds)) list_.items.emplace_back(bounds, std::move(operation));
  }
  // `rect` must be on whole pixels.
  void Fill(const RectF& rect, Color color);
  void Fill(const RoundedRect& shape, Color color);
  void Fill(Path path, Color color);
  void Stroke(StrokePath stroke);

  // Something has been recorded that is in place only at the present scroll position.
  void NoteScrollDependence() { depends_on_scroll_ = true; }
  bool DependsOnScroll() const { return depends_on_scroll_; }

  DisplayList Finish() { return std::move(list_); }

 private:
  friend class ScopedGroup;

  DisplayList list_;
  RectF region_;
  bool depends_on_scroll_ = false;
};

// All that is recorded while one lives is in its group. A group that gets nothing, or does nothing, is left out.
class ScopedGroup {
 public:
  ScopedGroup(Recorder& recorder, Group group);
  ScopedGroup(const ScopedGroup&) = delete;
  ScopedGroup& operator=(const ScopedGroup&) = delete;
  ~ScopedGroup();

 private:
  Recorder& recorder_;
  const RectF outer_region_;
  const size_t index_;
  const bool has_effect_;
};

Group ClipTo(const RoundedRect& shape);
Group ClipTo(Path path);
Group BlurBy(float deviation);

// Lines through the points. Filling closes it.
Path Polyline(std::initializer_list<PointF> points);

}  // namespace bulkhead::paint
