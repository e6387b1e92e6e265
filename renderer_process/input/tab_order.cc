#include "renderer_process/input/tab_order.h"

#include <algorithm>
#include <climits>
#include <utility>
#include <vector>

#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/flat_tree.h"
#include "renderer_process/dom/shadow_root.h"
#include "renderer_process/dom/slot_assignment.h"
#include "renderer_process/html/forms/html_input_element.h"
#include "renderer_process/html/microsyntax.h"

namespace bulkhead::input {
namespace {

// A group of radio buttons is one stop: the one that is checked, if any is.
bool IsTabStop(html::MarkupElement& element) {
  auto* input = dom::As<html::HtmlInputElement>(&element);
  if (element.TabIndex() < 0 || (input && !input->Checked() && input->OtherCheckedRadio())) return false;
  return !dom::DelegatesFocus(element) && element.IsFocusable();
}

// What is inside one is ordered by itself, and then stands where its owner does.
// https://html.spec.whatwg.org/#focus-navigation-scope-owner
bool OwnsFocusScope(const dom::Node& node) {
  return node.GetShadowRoot() || (dom::IsSlot(node) && node.IsInShadowTree());
}

// The stops and the scope owners that are directly in the scope, in order. `from` counts as a stop.
std::vector<html::MarkupElement*> MembersOfScope(dom::Node& owner, const dom::Element* from) {
  std::vector<html::MarkupElement*> members;
  for (dom::Node* node = dom::flat_tree::FirstChild(owner); node;) {
    const bool owns = OwnsFocusScope(*node);
    auto* element = dom::As<html::MarkupElement>(node);
    if (element && (owns ? html::ParseInteger(element->AttributeValue("tabindex"_name)).value_or(0) >= 0 ||
                               dom::flat_tree::Contains(*element, from)
                         : element == from || IsTabStop(*element))) {
      members.push_back(element);
    }
    node = owns ? dom::flat_tree::NextSkippingChildren(*node, &owner) : dom::flat_tree::Next(*node, &owner);
  }
  std::ranges::stable_sort(members, {}, [](const html::MarkupElement* element) {
    return element->TabIndex() > 0 ? element->TabIndex() : INT_MAX;
  });
  return members;
}

}  // namespace

html::MarkupElement* NextInTabOrder(dom::Document& document, const dom::Element* from, bool backwards) {
  css::StyleEngine::From(document).UpdateStyle();
  std::vector<html::MarkupElement*> order;
  std::vector<html::MarkupElement*> ahead = MembersOfScope(document, from);
  std::ranges::reverse(ahead);
  while (!ahead.empty()) {
    html::MarkupElement& element = *ahead.back();
    ahead.pop_back();
    const bool owns = OwnsFocusScope(element);
    if (!owns || &element == from || IsTabStop(element)) order.push_back(&element);
    if (!owns) continue;
    const std::vector<html::MarkupElement*> inner = MembersOfScope(element, from);
    ahead.insert(ahead.end(), inner.rbegin(), inner.rend());
  }
  if (backwards) std::ranges::reverse(order);
  const auto place = std::ranges::find(order, from);
  const auto next = place == order.end() ? order.begin() : place + 1;
  return next == order.end() ? nullptr : *next;
}

}  // namespace bulkhead::input
