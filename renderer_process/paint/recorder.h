#pragma once

#include <cstddef>
#include <initializer_list>
#include <optional>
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
  void Fill(FillPath fill);
  void Stroke(StrokePath stroke);
  // Adds a picture that was recorded earlier.
  void Append(const DisplayList& list);

  DisplayList Finish() { return std::move(list_); }

 private:
  friend class ScopedGroup;

  DisplayList list_;
  RectF region_;
  std::optional<size_t> last_group_;  // The last that was closed, unless another has been opened since.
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
  const bool has_effect_;
  size_t index_ = 0;
  size_t first_new_ = 0;
  std::optional<size_t> sibling_;
};

Group ClipTo(const RoundedRect& shape);
Group ClipTo(Path path, FillRule rule = FillRule::kEvenOdd);
Group BlurBy(float deviation);

// Around its points, and so around its curves.
RectF BoundsOfPath(const Path& path);

// Lines through the points. Filling closes it.
Path Polyline(std::initializer_list<PointF> points);

}  // namespace bulkhead::paint
