#include "renderer_process/input/tab_order.h"

#include <algorithm>
#include <climits>
#include <vector>

#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/flat_tree.h"
#include "renderer_process/html/forms/html_input_element.h"

namespace bulkhead::input {
namespace {

// A group of radio buttons is one stop: the one that is checked, if any is.
bool IsPassedOver(html::MarkupElement& element) {
  auto* input = dom::As<html::HtmlInputElement>(&element);
  return element.TabIndex() < 0 || (input && !input->Checked() && input->OtherCheckedRadio());
}

}  // namespace

html::MarkupElement* NextInTabOrder(dom::Document& document, const dom::Element* from, bool backwards) {
  css::StyleEngine::From(document).UpdateStyle();
  std::vector<html::MarkupElement*> order;
  for (dom::Node* node = &document; node; node = dom::flat_tree::Next(*node, nullptr)) {
    auto* element = dom::As<html::MarkupElement>(node);
    if (element && (element == from || (!IsPassedOver(*element) && element->IsFocusable()))) order.push_back(element);
  }
  std::ranges::stable_sort(order, {}, [](const html::MarkupElement* element) {
    return element->TabIndex() > 0 ? element->TabIndex() : INT_MAX;
  });
  if (backwards) std::ranges::reverse(order);
  const auto place = std::ranges::find(order, from);
  const auto next = place == order.end() ? order.begin() : place + 1;
  return next == order.end() ? nullptr : *next;
}

}  // namespace bulkhead::input
