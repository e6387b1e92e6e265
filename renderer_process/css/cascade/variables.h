// https://drafts.csswg.org/css-variables-1/
#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "renderer_process/css/cascade/registered_properties.h"
#include "renderer_process/css/properties/declaration.h"
#include "renderer_process/css/style/custom_properties.h"

namespace bulkhead::css {

// The winning declaration of each custom property that an element sets.
using CustomDeclarations = std::unordered_map<Atom, const Declaration*>;

// `inherited` is `parent` without the registered properties that do not inherit.
CustomProperties ComputeCustomProperties(const CustomDeclarations& declared, const CustomProperties& inherited,
                                         const CustomProperties& parent, const RegisteredProperties& registered);

// The text of `value` with each var() replaced. Absent if one has neither a value nor a fallback.
std::optional<std::string> SubstituteVariables(TokenStream value, const CustomProperties& properties);

}  // namespace bulkhead::css
