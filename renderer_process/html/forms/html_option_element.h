#pragma once

#include <cstdint>

#include "renderer_process/html/elements/html_element.h"

namespace bulkhead::html {

class HtmlFormElement;
class HtmlSelectElement;

// https://html.spec.whatwg.org/#the-option-element
class HtmlOptionElement final : public HtmlElement {
 public:
  explicit HtmlOptionElement(dom::Document& document);

  static bool IsInstance(const dom::Node& node) { return dom::IsHtml(&node, "option"_name); }
  bool HasState(dom::ElementState state) const override;

  // What it shows: the label attribute, or else its text.
  DomString Label() const;
  DomString Text() const;
  DomString Value() const;
  bool Selected() const;
  void SetSelected(bool selected);
  // The same, but the selected attribute keeps its say.
  void SetSelectedness(bool selected);
  bool IsDisabled() const;
  int32_t Index() const;
  HtmlSelectElement* OwnerSelect() const;
  HtmlFormElement* Form() const;

 private:
  friend class HtmlSelectElement;

  void AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) override;
  void InsertedIntoDocument() override;
  void ChildrenChanged(dom::ChildChange change) override;

  bool selected_ = false;
  bool dirty_ = false;
};

// https://html.spec.whatwg.org/#the-optgroup-element
class HtmlOptGroupElement final : public HtmlElement {
 public:
  explicit HtmlOptGroupElement(dom::Document& document) : HtmlElement(document, "optgroup"_name) { WantTreeSteps(); }

  bool HasState(dom::ElementState state) const override;

 private:
  void AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) override;
  void ChildrenChanged(dom::ChildChange change) override;
};

}  // namespace bulkhead::html
