#pragma once

#include "renderer_process/css/properties/grammar.h"

namespace bulkhead::css::grammar {

extern const Grammar<SvgPaint> kSvgPaint;
// These lengths may be bare numbers.
extern const Grammar<Length> kSvgStrokeWidth;
extern const Grammar<Length> kDashOffset;
extern const Grammar<SharedList<Length>> kDashArray;
extern const Grammar<PaintOrder> kPaintOrder;
// `none`, or the address in a url().
extern const Grammar<Atom> kSvgReference;

}  // namespace bulkhead::css::grammar
