// Layers: the positioned, transformed and translucent boxes, which painting and hit testing take out of the flow and
// sort by z-index. https://drafts.csswg.org/css2/#z-index
#pragma once

#include <optional>
#include <vector>

#include "renderer_process/layout/tree/box.h"

namespace bulkhead::layout {

int ZIndexOf(const Box& layer);

// The layers that a stacking context orders, from back to front.
std::vector<const Box*> LayersOf(const Box& stacking_context);

// The nearest inline box at or around `box`, on the same lines, that is a layer. What it holds is painted with it.
const Box* InlineLayerOf(const Box& box);

// A box that clips its overflow, and where its border box is.
struct OverflowClip {
  LayoutRect Rect() const;

  const Fragment* fragment = nullptr;
  Offset origin;
};

// In the coordinates of the nearest transformed box around the layer, or else the document's.
struct LayerPosition {
  // Of the layer's border box, or for an inline layer, of the content of the block that holds its lines.
  Offset origin;
  // Only a box's containing blocks clip it.
  std::vector<OverflowClip> clips;
};

LayerPosition PositionOfLayer(const Box& layer);

// The `clip` property, in the coordinates of the border box. https://drafts.csswg.org/css-masking-1/#clip-property
std::optional<LayoutRect> ClipPropertyOf(const Box& layer);

}  // namespace bulkhead::layout
