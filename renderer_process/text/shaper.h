#pragma once

#include <string_view>

#include "renderer_process/text/font.h"

namespace bulkhead::text {

// Cuts `word` into runs of one face and has HarfBuzz turn each into glyphs. Font::Shape() caches the results.
ShapedWord ShapeWord(Font& font, std::u16string_view word, bool rtl);

}  // namespace bulkhead::text
