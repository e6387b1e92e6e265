#pragma once

#include <vector>

#include "renderer_process/layout/svg/svg_scene.h"

namespace bulkhead::layout {

// Sets a <text> and its spans on one line. `is_copy` says that the spans inherit from `style`, and not from where they
// stand. https://svgwg.org/svg2-draft/text.html#TextLayoutAlgorithm
std::vector<SvgTextRun> LayOutSvgText(dom::Element& text, const css::StylePtr& style, bool is_copy, SizeF viewport);

}  // namespace bulkhead::layout
