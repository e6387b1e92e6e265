#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "renderer_process/dom/element.h"

namespace bulkhead::html {

class StringMap;

// What HTML, SVG and MathML elements share: event handler attributes, dataset and focus.
// https://html.spec.whatwg.org/#htmlorsvgelement
class MarkupElement : public dom::Element {
 public:
  using Element::Element;

  static bool IsInstance(const dom::Node& node);
  std::string_view InterfaceName() const override;
  void CollectPresentationalHints(std::vector<dom::PresentationalHint>& hints) const override;
  bool IsPresentationalAttribute(const Atom& name) const override;

  // The parser calls these on <script>, <style> and <link>, as it opens and closes them.
  virtual void BeginParsing(bool /*in_fragment*/) {}
  virtual void FinishParsing() {}

  StringMap& Dataset();
  int32_t TabIndex() const;
  void SetTabIndex(int32_t index);
  void Focus();
  void Blur();

  bool IsFocusable();
  static MarkupElement* FocusDelegateIn(dom::Node& root);

 protected:
  void AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) override;
  void CopyStateTo(dom::Element& copy) const override;
  // False if the attribute is not among `handlers`. `source` is its value. Either pointer may be null.
  bool UpdateEventHandler(dom::EventTarget* target, std::span<const char* const> handlers, const Atom& name,
                          const DomString* source);
  // Whether it takes focus without a tabindex attribute.
  virtual bool IsFocusableByDefault() const { return false; }
};

}  // namespace bulkhead::html
