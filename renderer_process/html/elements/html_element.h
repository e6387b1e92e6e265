#pragma once

#include <string_view>
#include <utility>

#include "renderer_process/html/elements/markup_element.h"

namespace bulkhead::html {

// https://html.spec.whatwg.org/#htmlelement
// An element gets a subclass only if it has state or behaviour. Most, such as <div> and <li>, differ just in the name
// of their interface and in the attributes that it reflects.
class HtmlElement : public MarkupElement {
 public:
  HtmlElement(dom::Document& document, Atom local_name, dom::Namespace name_space = dom::Namespace::kHtml)
      : MarkupElement(document, std::move(local_name), name_space) {}

  static bool IsInstance(const dom::Node& node) {
    return node.IsElement() && static_cast<const dom::Element&>(node).IsHtml();
  }
  std::string_view InterfaceName() const override;
  bool HasState(dom::ElementState state) const override;

  void Click();
  std::string_view ContentEditable() const;
  DomResult<void> SetContentEditable(DomString state);
  bool IsContentEditable() const;
  bool Draggable() const;
  void SetDraggable(bool draggable);
  bool Translate() const;
  void SetTranslate(bool translate);
  bool Spellcheck() const;
  void SetSpellcheck(bool checks);

 protected:
  bool IsFocusableByDefault() const override;

 private:
  bool click_in_progress_ = false;
};

}  // namespace bulkhead::html
