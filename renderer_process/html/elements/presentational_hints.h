#pragma once

#include <vector>

#include "renderer_process/dom/element.h"

// The attributes that styled pages before there was CSS. https://html.spec.whatwg.org/#non-replaced-elements
namespace bulkhead::html {

void AddPresentationalHints(const dom::Element& element, std::vector<dom::PresentationalHint>& hints);
// Whether an attribute of this name gives a hint on any element.
bool MayBePresentational(const Atom& name);

}  // namespace bulkhead::html
