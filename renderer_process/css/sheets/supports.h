// https://drafts.csswg.org/css-conditional-4/#at-supports
#pragma once

#include <string>
#include <string_view>

#include "renderer_process/css/syntax/token_stream.h"

namespace bulkhead::css {

bool SupportsCondition(TokenStream condition);
// As in `@import ... supports()` and CSS.supports(), which also take one declaration without its parentheses.
bool SupportsConditionOrDeclaration(TokenStream condition);
bool SupportsDeclaration(std::string_view property, std::string value);

}  // namespace bulkhead::css
