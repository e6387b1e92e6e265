#pragma once

#include <span>

#include "renderer_process/dom/element.h"

namespace bulkhead::html {

// Moves `attributes` into a new element. A custom element is constructed at once, and before it has them, so this may
// run script. In a fragment it is upgraded afterwards. https://html.spec.whatwg.org/#create-an-element-for-the-token
dom::Element& CreateParsedElement(dom::Document& document, const Atom& local_name, dom::Namespace name_space,
                                  std::span<dom::Attribute> attributes, bool in_fragment);

}  // namespace bulkhead::html
