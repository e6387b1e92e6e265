#pragma once

#include <vector>

#include "renderer_process/dom/element.h"
#include "renderer_process/platform/dom_string.h"

// As HTML or as XML, whichever the document is. https://html.spec.whatwg.org/#fragment-serializing-algorithm-steps
namespace bulkhead::html {

DomString SerializeChildren(const dom::Node& parent);
DomString SerializeNode(const dom::Node& node);

struct GetHtmlOptions {
  bool serializable_shadow_roots = false;
  std::vector<dom::ShadowRoot*> shadow_roots = {};
};
// The children, with the chosen shadow trees as declarative templates.
// https://html.spec.whatwg.org/#dom-element-gethtml
DomString GetHtml(const dom::Node& parent, const GetHtmlOptions& options);

// https://html.spec.whatwg.org/#serializes-as-void
bool SerializesAsVoid(const dom::Node& node);

}  // namespace bulkhead::html
