// Where boxes are. A fragment does not know its position, so after each layout the positions are written to the
// boxes, and any box can then be found by walking up through its containers.
#pragma once

#include <vector>

#include "renderer_process/layout/tree/box.h"

namespace bulkhead::layout {

// Visits only the fragments that are new, and their children. Returns the boxes among those that may have scroll bars.
std::vector<Box*> CommitPlacement(const FragmentPtr& viewport);

inline bool IsPlaced(const Box& box) { return box.placement.container != nullptr; }

// The positions that a scroll container can reach: x and y are the least, and the size is the distance to the most.
LayoutRect ScrollRange(const Fragment& fragment);
Offset ClampScroll(const Fragment& fragment, Offset position);

// From a box's border box to its scrolled content. The viewport's content is the document, which does not move.
Offset ContentShift(const Box& box);

// Where the border box is in its container's content, with `sticky` and `fixed` following the scroll position.
Offset OffsetInContainer(const Box& box);

// The border boxes of a placed box, one for each line that it is on, in its container's content.
std::vector<LayoutRect> RectsInContainer(const Box& box);
// The same, where layout has put them.
std::vector<LayoutRect> RectsInFlow(const Box& box);
// The rectangle around those that are not empty.
LayoutRect BoundsOf(const std::vector<LayoutRect>& rects);

// Takes a rectangle from the coordinates of RectsInContainer(box) to the document's, through scrolling and transforms.
LayoutRect MapToDocument(const Box& box, LayoutRect rect);

}  // namespace bulkhead::layout
