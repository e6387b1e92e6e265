#pragma once

#include "renderer_process/dom/element.h"
#include "renderer_process/platform/dom_string.h"

// https://html.spec.whatwg.org/#serialising-html-fragments
namespace bulkhead::html {

DomString SerializeChildren(const dom::Node& parent);
DomString SerializeNode(const dom::Node& node);

}  // namespace bulkhead::html
