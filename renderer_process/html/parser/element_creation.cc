#include "renderer_process/html/parser/element_creation.h"

#include <algorithm>

#include "renderer_process/dom/custom_elements/reaction_scope.h"
#include "renderer_process/dom/custom_elements/reactions.h"
#include "renderer_process/dom/custom_elements/registry.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/scheduler/event_loop.h"

namespace bulkhead::html {

dom::Element& CreateParsedElement(dom::Document& document, const Atom& local_name, dom::Namespace name_space,
                                  std::span<dom::Attribute> attributes, bool in_fragment) {
  const dom::CustomElementRegistry* registry =
      name_space == dom::Namespace::kHtml ? document.CustomElements() : nullptr;
  const auto is = registry ? std::ranges::find(attributes, Atom("is"_name), &dom::Attribute::name) : attributes.end();
  const Atom is_value = is != attributes.end() ? Atom(is->value) : Atom();
  const bool is_custom = registry && registry->LookUp(local_name, is_value);
  if (!is_custom || in_fragment) {
    dom::Element& element = document.NewElement(local_name, name_space);
    element.TakeAttributes(attributes);
    if (is_custom) dom::TryToUpgrade(element);
    return element;
  }
  HtmlDocument::Of(document).ForbidMarkupInsertion(true);
  scheduler::EventLoop::Current().PerformMicrotaskCheckpoint();
  dom::Element* element = nullptr;
  {
    const dom::ReactionScope reactions;
    element = &dom::CreateElementSynchronously(document, local_name, is_value);
    element->TakeAttributes(attributes);
  }
  HtmlDocument::Of(document).ForbidMarkupInsertion(false);
  return *element;
}

}  // namespace bulkhead::html
