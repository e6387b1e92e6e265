#pragma once

#include <string_view>

#include "renderer_process/dom/document.h"
#include "renderer_process/html/elements/named_element.h"

namespace bulkhead::html {

// An element of the class that its name calls for. https://html.spec.whatwg.org/#element-interfaces
dom::Element& MakeElement(dom::Document& document, const Atom& local_name, dom::Namespace name_space);

// Such as "HTMLDivElement".
std::string_view HtmlInterfaceName(const Atom& local_name);

}  // namespace bulkhead::html
