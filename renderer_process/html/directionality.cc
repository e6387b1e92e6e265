#include "renderer_process/html/directionality.h"

#include <unicode/ubidi.h>

#include <optional>
#include <string>

#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/shadow_root.h"
#include "renderer_process/dom/tree_traversal.h"
#include "renderer_process/html/forms/html_input_element.h"

namespace bulkhead::html {
namespace {

// Absent if it has no strongly directed character.
std::optional<bool> StartsRightToLeft(DomStringView text) {
  const std::u16string units = text.ToUtf16();
  const UBiDiDirection direction = ubidi_getBaseDirection(units.data(), static_cast<int32_t>(units.size()));
  return direction == UBIDI_NEUTRAL ? std::nullopt : std::optional(direction == UBIDI_RTL);
}

// "ltr", "rtl", "auto" or empty.
DomString OwnDirection(const dom::Element& element) {
  DomString direction = element.IsHtml() ? ToAsciiLower(element.AttributeValue("dir"_name)) : DomString();
  if (direction == "ltr" || direction == "rtl" || direction == "auto") return direction;
  return element.IsHtml("bdi"_name) ? DomString("auto") : DomString();
}

// https://html.spec.whatwg.org/#auto-directionality
bool IsAutoRightToLeft(const dom::Element& element) {
  if (HasDirectionalValue(element)) return StartsRightToLeft(static_cast<const TextControl&>(element).Text()) == true;
  for (const dom::Node* node = element.FirstChild(); node;) {
    const auto* text = dom::As<dom::Text>(node);
    if (const std::optional<bool> found = text ? StartsRightToLeft(text->Data()) : std::nullopt) return *found;
    const auto* inner = dom::As<dom::Element>(node);
    const bool is_apart = inner && (!OwnDirection(*inner).empty() || inner->IsHtml("script"_name) ||
                                    inner->IsHtml("style"_name) || inner->IsHtml("textarea"_name));
    node = is_apart ? dom::NextSkippingChildren(*node, &element) : dom::NextInTree(*node, &element);
  }
  return false;
}

}  // namespace

bool IsRightToLeft(const dom::Element& element) {
  for (const dom::Node* node = &element; node; node = dom::ParentOrHost(*node)) {
    const auto* at = dom::As<dom::Element>(node);
    const DomString direction = at ? OwnDirection(*at) : DomString();
    if (!direction.empty()) return direction == "auto" ? IsAutoRightToLeft(*at) : direction == "rtl";
    if (const auto* input = dom::As<HtmlInputElement>(at); input && input->GetType() == InputType::kTel) break;
  }
  return false;
}

bool HasDirectionalValue(const dom::Element& element) {
  using enum InputType;
  const auto* input = dom::As<HtmlInputElement>(&element);
  if (!input) return element.IsHtml("textarea"_name);
  return input->GetType() <= kPassword || input->GetType() == kHidden || input->GetType() == kSubmit;
}

}  // namespace bulkhead::html
