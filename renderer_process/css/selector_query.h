// The DOM's methods that take a selector. Each fails with a SyntaxError if it cannot be parsed.
// https://dom.spec.whatwg.org/#scope-match-a-selectors-string
#pragma once

#include "renderer_process/platform/dom_error.h"
#include "renderer_process/platform/dom_string.h"

namespace bulkhead::dom {
class Element;
class Node;
class NodeList;
}  // namespace bulkhead::dom

namespace bulkhead::css {

DomResult<dom::Element*> QuerySelector(dom::Node& root, DomStringView selectors);
DomResult<dom::NodeList*> QuerySelectorAll(dom::Node& root, DomStringView selectors);
DomResult<bool> Matches(dom::Element& element, DomStringView selectors);
DomResult<dom::Element*> Closest(dom::Element& element, DomStringView selectors);

}  // namespace bulkhead::css
