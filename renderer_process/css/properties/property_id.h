#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace bulkhead::css {

// Names a longhand or a shorthand. It is a row number in the property table.
enum class PropertyId : uint16_t {};

// An attribute of CSSStyleDeclaration, such as `marginTop`, `margin-top` or `cssFloat`.
struct PropertyAttribute {
  std::string name;
  PropertyId property;
};
std::span<const PropertyAttribute> PropertyAttributes();

}  // namespace bulkhead::css
