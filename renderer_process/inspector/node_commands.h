#pragma once

#include "renderer_process/inspector/dom_domain.h"

// The DOM domain's commands that read one node, for clients that work without script.
namespace bulkhead::inspector {

Outcome<> QuerySelectorUnder(DomDomain& dom, dom::Node& root, std::string_view selector, bool wants_all);
Outcome<> GetOuterHtml(dom::Node& node);
Outcome<> GetAttributes(dom::Node& node);
Outcome<> FocusNode(dom::Node& node);

}  // namespace bulkhead::inspector
