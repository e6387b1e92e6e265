#pragma once

#include "renderer_process/layout/layers.h"
#include "renderer_process/paint/background_painter.h"
#include "renderer_process/paint/paint_document.h"
#include "renderer_process/paint/selection_painter.h"

namespace bulkhead::paint {

Group ClipTo(const layout::OverflowClip& clip);

// Paints fragments in the order of the flow, leaving out the layers among them.
// https://drafts.csswg.org/css2/#painting-order
class FragmentPainter {
 public:
  // `canvas_box` has given its background to the canvas. `viewport` is where fixed backgrounds lie.
  FragmentPainter(Recorder& recorder, const PaintOptions& options, const layout::Box* canvas_box, const RectF& viewport,
                  SelectionPainter selection)
      : recorder_(recorder),
        options_(options),
        canvas_box_(canvas_box),
        viewport_(viewport),
        selection_(std::move(selection)) {}

  // In all of these, `origin` is the corner of the fragment's border box.
  static BoxShape ShapeOf(const layout::Fragment& fragment, layout::Offset origin);
  // Its shadows, background and border.
  void PaintDecorations(const layout::Fragment& fragment, layout::Offset origin);
  // All that goes over those.
  void PaintContent(const layout::Fragment& fragment, layout::Offset origin);
  // What an inline layer holds. Here `origin` is that of its container's content.
  void PaintInlineLayer(const layout::Box& layer, layout::Offset origin);

 private:
  enum class Phase { kBlockBackgrounds, kFloats, kForeground };

  void PaintAtomically(const layout::Fragment& fragment, layout::Offset origin);
  void PaintPhase(const layout::Fragment& fragment, layout::Offset origin, Phase phase);
  void PaintChild(const layout::Fragment& container, const layout::Fragment& child, layout::Offset origin, Phase phase);
  void PaintBoxesInInline(const layout::Box& inline_box, layout::Offset origin, Phase phase);
  void PaintLines(const layout::Fragment& fragment, layout::Offset origin, const layout::Box* inline_layer);
  void PaintInlineBox(const layout::Fragment& container, const layout::LineItem& item, layout::Offset origin);
  void PaintBehindCells(const layout::Box& part, const BoxShape& shape, const layout::Fragment& fragment,
                        layout::Offset origin);
  void PaintShape(const css::ComputedStyle& style, const BoxShape& shape, bool has_background);
  bool Shows(const layout::Fragment& fragment, layout::Offset origin) const;

  Recorder& recorder_;
  const PaintOptions& options_;
  const layout::Box* canvas_box_;
  RectF viewport_;
  SelectionPainter selection_;
};

}  // namespace bulkhead::paint
