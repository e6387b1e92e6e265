#include "renderer_process/html/scripts/contextual_fragment.h"

#include "renderer_process/dom/document.h"
#include "renderer_process/dom/tree_traversal.h"
#include "renderer_process/html/elements/html_script_element.h"
#include "renderer_process/html/markup_insertion.h"

namespace bulkhead::html {

DomResult<dom::DocumentFragment*> ParseRunnableFragment(dom::Node& place, DomStringView markup) {
  dom::Element* context = place.IsCharacterData() ? place.ParentElement() : dom::As<dom::Element>(&place);
  if (!context || context->IsHtml("html"_name)) context = &place.NodeDocument().NewElement("body"_name);
  DomResult<dom::DocumentFragment*> fragment = ParseMarkup(*context, markup);
  if (!fragment) return fragment;
  for (dom::Element& element : dom::DescendantElementsOf(**fragment)) {
    if (element.LocalName() == "script"_name && (element.IsHtml() || element.GetNamespace() == dom::Namespace::kSvg)) {
      ScriptLoaderOf(element).AllowToRun();
    }
  }
  return fragment;
}

}  // namespace bulkhead::html
