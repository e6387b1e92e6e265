// The shorthands that have a value for each background layer.
// https://drafts.csswg.org/css-backgrounds-3/#background
#pragma once

#include <span>
#include <string>

#include "renderer_process/css/properties/expansion.h"

namespace bulkhead::css {

bool ExpandBackground(TokenStream& stream, Expansion& expansion);
std::string JoinBackground(std::span<const std::string> values);

// https://drafts.fxtf.org/css-masking/#the-mask
bool ExpandMask(TokenStream& stream, Expansion& expansion);
std::string JoinMask(std::span<const std::string> values);

// The items of a list with commas.
std::vector<std::string> SplitLayers(const std::string& list);

bool ExpandBackgroundPosition(TokenStream& stream, Expansion& expansion);
std::string JoinBackgroundPosition(std::span<const std::string> values);

}  // namespace bulkhead::css
