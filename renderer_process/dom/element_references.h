#pragma once

#include <vector>

#include "renderer_process/dom/element.h"

namespace bulkhead::dom {

// An attribute such as aria-labelledby names elements by their ids, unless script has given it the elements themselves.
// Those hold until the attribute next changes. https://html.spec.whatwg.org/#attr-associated-elements

// Null removes the attribute.
void SetReferencedElements(Element& holder, const Atom& attribute, const Nullable<std::vector<Element*>>& elements);
// Those that `viewer` can see, which is mostly `holder` itself. Null if the attribute is absent.
Nullable<std::vector<Element*>> ReferencedElements(const Element& holder, const Atom& attribute, const Element& viewer);

// The same for an attribute that names one.
void SetReferencedElement(Element& holder, const Atom& attribute, Element* element);
Element* ReferencedElement(const Element& holder, const Atom& attribute, const Element& viewer);

}  // namespace bulkhead::dom
