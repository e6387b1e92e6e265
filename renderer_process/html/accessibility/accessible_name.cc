#include "renderer_process/html/accessibility/accessible_name.h"

#include <algorithm>

#include "base/ascii.h"
#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/collections/node_list.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/flat_tree.h"
#include "renderer_process/html/accessibility/role.h"
#include "renderer_process/html/custom/html_custom_element.h"
#include "renderer_process/html/forms/html_input_element.h"
#include "renderer_process/html/forms/html_label_element.h"

namespace bulkhead::html {
namespace {

constexpr std::string_view kRolesNamedByContent =
    "button cell checkbox columnheader DisclosureTriangle gridcell heading link menuitem menuitemcheckbox "
    "menuitemradio "
    "option radio row rowheader switch tab tooltip treeitem";
// Deeper content is left out, so that no tree can overflow the stack.
constexpr int kMaxNameDepth = 200;

// One walk for a name. It follows aria-labelledby only once, and never comes back to the element that it is for.
class NameWalk {
 public:
  explicit NameWalk(const dom::Element& subject) : subject_(subject) {}

  std::string NameOf(dom::Element& element, bool from_content, int depth) {
    std::string name = follows_references_ ? FromReferences(element, depth) : "";
    const auto is_blank = [&name] { return TrimAsciiWhitespace(name).empty(); };
    if (is_blank()) name = AriaValue(element, "aria-label"_name).ToUtf8();
    if (is_blank()) name = FromHostLanguage(element, depth);
    if (is_blank() && from_content) name = FromContent(element, depth);
    for (const KnownName tooltip : {"title"_name, "placeholder"_name}) {
      if (is_blank() && element.Has(tooltip)) name = element.AttributeValue(tooltip).ToUtf8();
    }
    return name;
  }

 private:
  std::string FromReferences(const dom::Element& element, int depth) {
    std::string name;
    const std::string ids = AsFlatText(element.AttributeValue("aria-labelledby"_name).ToUtf8());
    follows_references_ = false;
    for (const std::string_view id : Split(ids, ' ')) {
      dom::Element* label =
          id.empty() ? nullptr : element.NodeDocument().GetElementById(Atom(DomString::FromUtf8(id).View()));
      // A hidden element may be named on purpose, and then all of it counts.
      includes_hidden_ = label && IsSubtreeExcluded(*label);
      if (label) name += NameOf(*label, true, depth + 1) + ' ';
    }
    follows_references_ = true;
    includes_hidden_ = false;
    return name;
  }

  // https://w3c.github.io/html-aam/#accname-computation
  std::string FromHostLanguage(dom::Element& element, int depth) {
    std::string name;
    auto* control = &element == &subject_ && depth == 0 ? dom::As<HtmlElement>(&element) : nullptr;
    const dom::NodeList* labels = control ? LabelsOf(*control) : nullptr;
    for (uint32_t i = 0; labels && i < labels->Length(); ++i)
      name += FromContent(static_cast<dom::Element&>(*labels->Item(i)), depth) + ' ';
    if (!name.empty()) return name;
    if (const auto* input = dom::As<HtmlInputElement>(&element); input && !input->Has("alt"_name)) {
      if (&element == &subject_ && input->GetType() < InputType::kSubmit) return "";
      if (input->Has("value"_name) || input->GetType() < InputType::kSubmit) return input->Value().ToUtf8();
      return input->GetType() == InputType::kSubmit ? "Submit" : input->GetType() == InputType::kReset ? "Reset" : "";
    }
    for (dom::Node* child = element.FirstChild(); child; child = child->NextSibling()) {
      auto* caption = dom::As<dom::Element>(child);
      if (caption &&
          std::ranges::contains(Split("legend caption figcaption title", ' '), caption->LocalName().ToUtf8())) {
        return caption->TextContent().value_or(DomString()).ToUtf8();
      }
    }
    return element.AttributeValue("alt"_name).ToUtf8();
  }

  std::string FromContent(dom::Element& element, int depth) {
    std::string name = GeneratedText(element, css::PseudoElement::kBefore);
    for (dom::Node* child = dom::flat_tree::FirstChild(element); child && depth < kMaxNameDepth;
         child = dom::flat_tree::NextSibling(*child)) {
      if (const auto* text = dom::As<dom::Text>(child)) name += text->Data().ToUtf8();
      auto* part = dom::As<dom::Element>(child);
      if (!part || part == &subject_ || (!includes_hidden_ && IsSubtreeExcluded(*part))) continue;
      const css::ComputedStyle* style = css::StyleOf(*part);
      const std::string_view gap =
          part->IsHtml("br"_name) || (style && style->display != css::Display::kInline) ? " " : "";
      name.append(gap).append(NameOf(*part, true, depth + 1)).append(gap);
    }
    return name + GeneratedText(element, css::PseudoElement::kAfter);
  }

  static std::string GeneratedText(const dom::Element& element, css::PseudoElement pseudo) {
    std::string text;
    const css::ComputedStyle* style = css::StyleOf(element, pseudo);
    if (!style) return text;
    for (const css::ContentItem& item : style->content.items) {
      if (item.type == css::ContentItem::Type::kString) text += item.text.ToUtf8();
    }
    return text;
  }

  const dom::Element& subject_;
  bool follows_references_ = true;
  bool includes_hidden_ = false;
};

}  // namespace

std::string AccessibleNameOf(dom::Element& element, std::string_view role) {
  return AsFlatText(
      NameWalk(element).NameOf(element, std::ranges::contains(Split(kRolesNamedByContent, ' '), role), 0));
}

std::string AsFlatText(std::string_view text) {
  std::string flat;
  for (const char c : TrimAsciiWhitespace(text)) {
    if (!IsAsciiWhitespace(c) || flat.back() != ' ') flat += IsAsciiWhitespace(c) ? ' ' : c;
  }
  return flat;
}

}  // namespace bulkhead::html
