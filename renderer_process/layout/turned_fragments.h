// Where writing modes meet. A box is laid out in its own axes, its parent places it in the parent's, and all that
// comes after layout reads it in the screen's. https://drafts.csswg.org/css-writing-modes-4/#orthogonal-flows
#pragma once

#include "renderer_process/layout/tree/box.h"

namespace bulkhead::layout {

// The same constraints, for a box whose writing mode is not that of `space`.
ConstraintSpace InOwnAxes(const Box& box, const ConstraintSpace& space);

// What the parent needs to place such a box: its size, edges and baselines in the axes of `space`, but no content.
FragmentPtr OutsideOf(FragmentPtr own, const ConstraintSpace& space);

// A copy of a vertical fragment and its content in the axes of the screen. Its space stays as it is.
RefPtr<Fragment> TurnToScreen(const Fragment& fragment);

inline FragmentPtr OnScreen(const FragmentPtr& fragment) {
  return fragment->on_screen ? fragment->on_screen : fragment;
}

}  // namespace bulkhead::layout
