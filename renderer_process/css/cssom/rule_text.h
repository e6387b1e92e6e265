#pragma once

#include <optional>
#include <string>
#include <vector>

#include "renderer_process/css/cssom/css_rule.h"
#include "renderer_process/css/selectors/selector_parser.h"

// The parts of a rule in the form that script reads: without comments, and with white space in the usual places.
namespace bulkhead::css {

// Absent if it is not valid for that kind of rule.
std::optional<std::string> NormalizePrelude(CssRule::Kind kind, TokenStream prelude, bool in_style_rule,
                                            const NamespaceMap& namespaces);
std::string NormalizeCondition(TokenStream condition);

// Lower case, but for what the page has named.
std::string NormalizeMediaQuery(TokenStream query);

struct DescriptorText {
  std::string name;
  std::string value;
};
using Descriptors = std::vector<DescriptorText>;

Descriptors ParseDescriptors(const std::string& body);
std::string SerializeDescriptors(const Descriptors& descriptors);

}  // namespace bulkhead::css
