#pragma once

#include <span>

#include "renderer_process/paint/effects.h"
#include "renderer_process/paint/fragment_painter.h"

namespace bulkhead::paint {

// Paints stacking contexts and the layers in them from back to front. https://drafts.csswg.org/css2/#painting-order
class LayerPainter {
 public:
  LayerPainter(Recorder& recorder, FragmentPainter& fragments, const PaintOptions& options)
      : recorder_(recorder), fragments_(fragments), options_(options) {}

  void Paint(const layout::Box& layer);

 private:
  template <typename Painter>
  void WithClips(std::span<const layout::OverflowClip> clips, const Painter& paint);
  void PaintBackdrop(const layout::Box& layer, const layout::LayerPosition& position);
  void PaintWithEffects(const layout::Box& layer, const layout::LayerPosition& position);
  void PaintStack(const layout::Box& layer, const layout::LayerPosition& position);

  Recorder& recorder_;
  FragmentPainter& fragments_;
  const PaintOptions& options_;
};

}  // namespace bulkhead::paint
