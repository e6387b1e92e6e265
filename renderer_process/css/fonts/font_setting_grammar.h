#pragma once

// The properties that set OpenType features and axes. https://drafts.csswg.org/css-fonts-4/#font-rend-props

#include "renderer_process/css/properties/grammar.h"

namespace bulkhead::css::grammar {

extern const Grammar<FontSettings> kFontFeatures;
extern const Grammar<FontSettings> kFontVariations;
extern const Grammar<FontSettings> kNumericVariants;
extern const Grammar<FontSettings> kLigatureVariants;

}  // namespace bulkhead::css::grammar
