// What kind of box each HTML element makes, and what those with no children of their own show.
// https://html.spec.whatwg.org/#rendering
#pragma once

#include <memory>

#include "renderer_process/layout/tree/box.h"

namespace bulkhead::layout {

// The box has no children yet.
std::unique_ptr<Box> MakeElementBox(dom::Element& element, const css::ComputedStyle& style);

// Fills a box that shows a value, a label or alternative text in place of its element's children. False for all others.
bool AppendBuiltInContent(Box& box);

// https://html.spec.whatwg.org/#rendered-legend
void ChooseLegend(Box& fieldset);

}  // namespace bulkhead::layout
