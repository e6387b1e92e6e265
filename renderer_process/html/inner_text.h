#pragma once

#include "renderer_process/html/elements/html_element.h"

// An element's text as it is shown. https://html.spec.whatwg.org/#the-innertext-idl-attribute
namespace bulkhead::html {

// It needs styles, but no layout.
DomString InnerText(HtmlElement& element);
// Line breaks become <br> elements, and null is the empty string.
void SetInnerText(HtmlElement& element, const Nullable<DomString>& text);
DomResult<void> SetOuterText(HtmlElement& element, const Nullable<DomString>& text);

}  // namespace bulkhead::html
