#pragma once

#include <string>

#include "renderer_process/css/selectors/selector_parser.h"

namespace bulkhead::css {

// Writes a valid list of selectors in its one canonical form. https://drafts.csswg.org/cssom/#serializing-selectors
std::string SerializeSelectors(TokenStream selectors, const NamespaceMap& namespaces);

}  // namespace bulkhead::css
