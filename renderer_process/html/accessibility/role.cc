#include "renderer_process/html/accessibility/role.h"

#include <map>
#include <string_view>

#include "base/ascii.h"
#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/flat_tree.h"
#include "renderer_process/html/custom/html_custom_element.h"
#include "renderer_process/html/forms/html_input_element.h"

namespace bulkhead::html {
namespace {

std::string_view RoleOfInput(const HtmlInputElement& input) {
  switch (input.GetType()) {
    case InputType::kCheckbox: return "checkbox";
    case InputType::kRadio: return "radio";
    case InputType::kRange: return "slider";
    case InputType::kNumber: return "spinbutton";
    case InputType::kSearch: return input.Has("list"_name) ? "combobox" : "searchbox";
    default: return input.GetType() >= InputType::kFile ? "button" : input.Has("list"_name) ? "combobox" : "textbox";
  }
}

bool IsInSection(const dom::Element& element) {
  for (const dom::Element* above = dom::flat_tree::ParentElement(element); above;
       above = dom::flat_tree::ParentElement(*above)) {
    if (std::ranges::contains(Split("article aside main nav section", ' '), above->LocalName().ToUtf8())) return true;
  }
  return false;
}

bool HasOwnName(const dom::Element& element) {
  return element.Has("aria-label"_name) || element.Has("aria-labelledby"_name) || element.Has("title"_name);
}

}  // namespace

std::string RoleOf(dom::Element& element) {
  static const std::map<std::string_view, std::string_view> kRolesOfTags = {{"article", "article"},
                                                                            {"aside", "complementary"},
                                                                            {"blockquote", "blockquote"},
                                                                            {"button", "button"},
                                                                            {"caption", "caption"},
                                                                            {"code", "code"},
                                                                            {"dd", "definition"},
                                                                            {"del", "deletion"},
                                                                            {"details", "group"},
                                                                            {"dialog", "dialog"},
                                                                            {"dt", "term"},
                                                                            {"em", "emphasis"},
                                                                            {"fieldset", "group"},
                                                                            {"figure", "figure"},
                                                                            {"form", "form"},
                                                                            {"h1", "heading"},
                                                                            {"h2", "heading"},
                                                                            {"h3", "heading"},
                                                                            {"h4", "heading"},
                                                                            {"h5", "heading"},
                                                                            {"h6", "heading"},
                                                                            {"hr", "separator"},
                                                                            {"iframe", "Iframe"},
                                                                            {"ins", "insertion"},
                                                                            {"li", "listitem"},
                                                                            {"main", "main"},
                                                                            {"menu", "list"},
                                                                            {"meter", "meter"},
                                                                            {"nav", "navigation"},
                                                                            {"ol", "list"},
                                                                            {"optgroup", "group"},
                                                                            {"option", "option"},
                                                                            {"output", "status"},
                                                                            {"p", "paragraph"},
                                                                            {"progress", "progressbar"},
                                                                            {"search", "search"},
                                                                            {"strong", "strong"},
                                                                            {"summary", "DisclosureTriangle"},
                                                                            {"table", "table"},
                                                                            {"td", "cell"},
                                                                            {"textarea", "textbox"},
                                                                            {"time", "time"},
                                                                            {"tr", "row"},
                                                                            {"ul", "list"}};
  // Chromium's names, which are the later synonyms.
  const std::string given = ToAsciiLower(TrimAsciiWhitespace(AriaValue(element, "role"_name).ToUtf8()));
  const std::string first = given.substr(0, given.find(' '));
  if (!first.empty()) return first == "img" ? "image" : first == "presentation" ? "none" : first;

  const std::string tag = element.LocalName().ToUtf8();
  if (const auto* input = dom::As<HtmlInputElement>(&element)) return std::string(RoleOfInput(*input));
  if (element.HasState(dom::ElementState::kLink)) return "link";
  if (tag == "img") return element.Has("alt"_name) && element.AttributeValue("alt"_name).empty() ? "none" : "image";
  if (tag == "select") return element.Has("multiple"_name) ? "listbox" : "combobox";
  if (tag == "th") return element.AttributeValue("scope"_name).ToUtf8() == "row" ? "rowheader" : "columnheader";
  if (tag == "section" && HasOwnName(element)) return "region";
  if ((tag == "header" || tag == "footer") && !IsInSection(element)) return tag == "header" ? "banner" : "contentinfo";
  return std::string(kRolesOfTags.contains(tag) ? kRolesOfTags.at(tag) : "generic");
}

bool IsSubtreeExcluded(const dom::Element& element) {
  const css::ComputedStyle* style = css::StyleOf(element);
  const bool is_rendered = element.IsHtml("option"_name) || (style && style->display != css::Display::kNone);
  return !is_rendered || element.Has("inert"_name) ||
         EqualsIgnoringAsciiCase(AriaValue(element, "aria-hidden"_name), "true");
}

}  // namespace bulkhead::html
