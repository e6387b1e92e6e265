#include "renderer_process/dom/element_references.h"

#include <optional>

#include "renderer_process/dom/collections/token_list.h"
#include "renderer_process/dom/node_rare_data.h"
#include "renderer_process/dom/shadow_root.h"

namespace bulkhead::dom {
namespace {

// A reference reaches out of shadow trees, but never into one.
std::optional<std::vector<Element*>> GivenElements(const Element& holder, const Atom& attribute,
                                                   const Element& viewer) {
  if (!holder.RareData()) return std::nullopt;
  for (const auto& [name, given] : holder.RareData()->element_references) {
    if (name != attribute) continue;
    std::vector<Element*> visible;
    for (const WeakMember<Element>& element : given) {
      if (element && IsShadowIncludingInclusiveAncestor(element->Root(), &viewer)) visible.push_back(element.Get());
    }
    return visible;
  }
  return std::nullopt;
}

}  // namespace

void SetReferencedElements(Element& holder, const Atom& attribute, const Nullable<std::vector<Element*>>& elements) {
  holder.SetBooleanAttribute(attribute, elements.has_value());
  if (elements)
    holder.EnsureRareData().element_references.emplace_back(
        attribute, std::vector<WeakMember<Element>>(elements->begin(), elements->end()));
}

Nullable<std::vector<Element*>> ReferencedElements(const Element& holder, const Atom& attribute,
                                                   const Element& viewer) {
  if (auto given = GivenElements(holder, attribute, viewer)) return *std::move(given);
  if (!holder.Has(attribute)) return {};
  std::vector<Element*> found;
  for (const Atom& id : ParseOrderedSet(holder.AttributeValue(attribute))) {
    if (Element* element = ElementByIdInTreeOf(viewer, id)) found.push_back(element);
  }
  return found;
}

void SetReferencedElement(Element& holder, const Atom& attribute, Element* element) {
  element ? SetReferencedElements(holder, attribute, std::vector{element}) : holder.RemoveAttributeValue(attribute);
}

Element* ReferencedElement(const Element& holder, const Atom& attribute, const Element& viewer) {
  if (const auto given = GivenElements(holder, attribute, viewer)) return given->empty() ? nullptr : given->front();
  return ElementByIdInTreeOf(viewer, Atom(holder.AttributeValue(attribute)));
}

}  // namespace bulkhead::dom
