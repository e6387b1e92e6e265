#pragma once

#include <optional>
#include <string_view>

#include "renderer_process/dom/document.h"
#include "renderer_process/inspector/dom_domain.h"

// The tree is worked out afresh for each command. It leaves out what is hidden, and boxes that mean nothing.
// https://chromedevtools.github.io/devtools-protocol/tot/Accessibility/
namespace bulkhead::inspector {

struct AxQuery {
  std::optional<std::string_view> name;
  std::optional<std::string_view> role;
};

json::object QueryAxTree(DomDomain& dom, dom::Node& root, const AxQuery& query);
json::object GetFullAxTree(DomDomain& dom, dom::Document& document);

}  // namespace bulkhead::inspector
