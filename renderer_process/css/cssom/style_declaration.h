#pragma once

#include <optional>
#include <string_view>

#include "renderer_process/css/properties/property_id.h"
#include "renderer_process/platform/dom_error.h"
#include "renderer_process/platform/dom_string.h"
#include "renderer_process/platform/script_object.h"

namespace bulkhead::dom {
class Element;
}

namespace bulkhead::css {

// https://drafts.csswg.org/cssom/#the-cssstyledeclaration-interface
class StyleDeclaration : public ScriptObject {
 public:
  std::string_view InterfaceName() const override { return "CSSStyleDeclaration"; }

  virtual DomString CssText() = 0;
  virtual ScriptObject* ParentRule() const { return nullptr; }
  virtual DomResult<void> SetCssText(DomStringView text) = 0;
  virtual uint32_t Length() = 0;
  virtual DomString Item(uint32_t index) = 0;
  virtual DomString GetPropertyValue(DomStringView name) = 0;
  virtual DomString GetPropertyPriority(DomStringView name) = 0;
  // In `value` and `priority`, null is the empty string.
  virtual DomResult<void> SetProperty(DomStringView name, DomStringView value, std::optional<DomString> priority) = 0;
  virtual DomResult<DomString> RemoveProperty(DomStringView name) = 0;

  // The getter and setter of each of PropertyAttributes().
  virtual DomString Get(PropertyId property) = 0;
  virtual DomResult<void> Set(PropertyId property, DomStringView value) = 0;
};

// `element.style`, the same object each time.
StyleDeclaration& InlineStyle(dom::Element& element);

// `getComputedStyle(element, pseudo)`: live and read-only.
StyleDeclaration& GetComputedStyle(dom::Element& element, std::optional<Nullable<DomString>> pseudo);

// `CSS.supports(condition)`, `CSS.supports(property, value)` and `CSS.escape(text)`.
bool Supports(DomStringView condition_or_property, std::optional<DomString> value);
DomString Escape(DomStringView text);

}  // namespace bulkhead::css
