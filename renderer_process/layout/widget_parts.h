#pragma once

#include "base/geometry.h"
#include "renderer_process/css/computed_style.h"

namespace bulkhead::dom {
class Element;
}

namespace bulkhead::layout {

// The pseudo-elements of an <input type=range>. They have no boxes: the thumb is placed as a block inside the track
// would be, and the track is centred in the input.
struct SliderParts {
  static SliderParts Of(const dom::Element& input);

  float Height() const;
  RectF TrackIn(const RectF& content_box) const;
  // `fraction` is how far along the track it is, from the left.
  RectF ThumbIn(const RectF& content_box, float fraction) const;

  // Null for a part that the page has hidden.
  const css::ComputedStyle* track = nullptr;
  const css::ComputedStyle* thumb = nullptr;
  bool has_native_track = true;
  bool has_native_thumb = true;
};

}  // namespace bulkhead::layout
