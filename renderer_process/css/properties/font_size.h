// font-size is more than a length: a size that comes from a keyword, with no absolute size on the way, is smaller in
// the `monospace` family, as in every browser. https://drafts.csswg.org/css-fonts-4/#font-size-prop
#pragma once

#include "renderer_process/css/syntax/token_stream.h"
#include "renderer_process/css/values/value_context.h"

namespace bulkhead::css {

// `style` is null to check the syntax alone.
bool ConsumeFontSize(TokenStream& stream, ValueContext& context, ComputedStyle* style);
void CopyFontSize(const ComputedStyle& from, ComputedStyle& to);

// Settles the size, once both it and the family have been applied.
void FitFontSizeToFamily(ComputedStyle& style);

// Once `zoom` is known, which comes right after the font size. https://drafts.csswg.org/css-viewport/#zoom-property
void ApplyZoom(ComputedStyle& style);

}  // namespace bulkhead::css
