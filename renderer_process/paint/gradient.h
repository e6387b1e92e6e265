#pragma once

#include "renderer_process/css/computed_style.h"
#include "renderer_process/paint/shader.h"

namespace bulkhead::paint {

// Fits a CSS gradient to a rectangle. https://drafts.csswg.org/css-images-3/#gradients
Shader ResolveGradient(const css::Gradient& gradient, const RectF& box, const css::ComputedStyle& style);

}  // namespace bulkhead::paint
