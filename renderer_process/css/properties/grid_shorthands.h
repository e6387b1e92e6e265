#pragma once

#include <span>
#include <string>

#include "renderer_process/css/properties/expansion.h"

// https://drafts.csswg.org/css-grid-2/#grid-shorthand
namespace bulkhead::css {

// grid-row, grid-column and grid-area.
bool ExpandGridLines(TokenStream& stream, Expansion& expansion);
std::string JoinGridLines(std::span<const std::string> values);

// The longhands of `grid` are those of grid-template, and then those of the implicit grid.
bool ExpandGridTemplate(TokenStream& stream, Expansion& expansion);
bool ExpandGrid(TokenStream& stream, Expansion& expansion);
std::string JoinGrid(std::span<const std::string> values);

}  // namespace bulkhead::css
