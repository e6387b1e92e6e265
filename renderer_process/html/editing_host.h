#pragma once

#include "renderer_process/html/elements/html_element.h"

namespace bulkhead::html {

// The outermost element of the editable region that `node` is in. Null if it is in none, or is null itself.
// https://html.spec.whatwg.org/multipage/interaction.html#editing-host
inline HtmlElement* EditingHostOf(dom::Node* node) {
  HtmlElement* host = nullptr;
  for (; node; node = node->Parent()) {
    auto* element = dom::As<HtmlElement>(node);
    const std::string_view state = element ? element->ContentEditable() : "inherit";
    if (state == "false") break;
    if (state != "inherit") host = element;
  }
  return host;
}

}  // namespace bulkhead::html
