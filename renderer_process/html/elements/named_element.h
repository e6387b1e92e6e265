#pragma once

#include "renderer_process/html/elements/html_element.h"

namespace bulkhead::html {

// An element whose name attribute makes it a property of the window and of the document.
class NamedElement : public HtmlElement {
 public:
  NamedElement(dom::Document& document, Atom local_name);

  static bool IsInstance(const dom::Node& node) {
    return dom::IsHtml(&node, "img"_name) || dom::IsHtml(&node, "form"_name) || dom::IsHtml(&node, "embed"_name) ||
           dom::IsHtml(&node, "object"_name);
  }

 protected:
  void AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) override;
  void InsertedIntoDocument() override { Register(); }
  void RemovedFromDocument() override { Register(); }

 private:
  void Register();

  Atom registered_name_;
};

}  // namespace bulkhead::html
