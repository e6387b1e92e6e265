// The shorthands that have a value for each background layer.
// https://drafts.csswg.org/css-backgrounds-3/#background
#pragma once

#include <span>
#include <string>

#include "renderer_process/css/properties/expansion.h"

namespace bulkhead::css {

bool ExpandBackground(TokenStream& stream, Expansion& expansion);
std::string JoinBackground(std::span<const std::string> values);

bool ExpandBackgroundPosition(TokenStream& stream, Expansion& expansion);
std::string JoinBackgroundPosition(std::span<const std::string> values);

}  // namespace bulkhead::css
