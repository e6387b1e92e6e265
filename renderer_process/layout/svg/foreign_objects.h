// A <foreignObject> has a real box: a child of its outermost <svg>'s, with the transforms of the groups between them.
// https://svgwg.org/svg2-draft/embedded.html#ForeignObjectElement
#pragma once

#include <vector>

#include "renderer_process/layout/fragment_builder.h"

namespace bulkhead::layout {

bool IsForeignObject(const dom::Element& element);

// Those that are drawn where they stand: not in <defs>, nor in a branch that a <switch> passes over.
std::vector<dom::Element*> ForeignObjectsIn(const dom::Element& container);

// For an <svg> whose own size is settled.
void LayOutForeignObjects(FragmentBuilder& svg);

}  // namespace bulkhead::layout
