#pragma once

#include <optional>
#include <string>

#include "renderer_process/css/cssom/css_rule.h"

// The parts of a rule in the form that script reads: without comments, and with white space in the usual places.
namespace bulkhead::css {

// Absent if it is not valid for that kind of rule.
std::optional<std::string> NormalizePrelude(CssRule::Kind kind, TokenStream prelude, bool in_style_rule);
std::string NormalizeCondition(TokenStream condition);

std::string SerializeDescriptors(const std::string& body);
// Empty if there is none.
std::string FindDescriptor(const std::string& body, std::string_view name);

}  // namespace bulkhead::css
