// https://drafts.csswg.org/css-color-4/
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "renderer_process/css/syntax/token_stream.h"
#include "renderer_process/css/values/color_space.h"
#include "renderer_process/css/values/value_context.h"

namespace bulkhead::css {

std::optional<StyleColor> ConsumeColor(TokenStream& stream, ValueContext& context);

// The colour that a token stands for, at full precision. `currentcolor` is the context's colour.
std::optional<AbsoluteColor> AbsoluteColorOf(const Token& token, ValueContext& context);

std::optional<ColorSpace> ConsumeColorSpace(TokenStream& stream);
// What may follow the name of a space that colours are mixed in, such as `longer hue`.
HuePath ConsumeHuePath(TokenStream& stream);

// A whole text, as a canvas or a colour input takes it.
std::optional<Color> ParseColor(std::string text, Color current = Color::FromRgb(0));
std::string Serialize(Color color);

}  // namespace bulkhead::css
