// Declarations as `element.style` and its attribute show them.
#pragma once

#include <span>
#include <string>

#include "renderer_process/css/properties/declaration.h"

namespace bulkhead::css {

const Declaration* FindDeclaration(std::span<const Declaration> declarations, PropertyId property,
                                   const Atom& custom_name = {});

// https://drafts.csswg.org/cssom/#serialize-a-css-value
const std::string& SerializeValue(const Declaration& declaration);

// Empty unless all its longhands are there, equally important, and with values that the shorthand can express.
std::string SerializeShorthand(std::span<const Declaration> declarations, const Property& shorthand);

// https://drafts.csswg.org/cssom/#serialize-a-css-declaration-block
std::string SerializeDeclarations(std::span<const Declaration> declarations);

std::string NameOfDeclaration(const Declaration& declaration);

}  // namespace bulkhead::css
