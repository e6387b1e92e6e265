#include "renderer_process/html/forms/html_label_element.h"

#include <ranges>
#include <unordered_map>
#include <utility>
#include <vector>

#include "renderer_process/dom/collections/element_queries.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/flat_tree.h"
#include "renderer_process/dom/shadow_root.h"
#include "renderer_process/html/forms/html_input_element.h"
#include "renderer_process/html/html_document.h"

namespace bulkhead::html {
namespace {

// https://html.spec.whatwg.org/#category-label
bool IsLabelable(const dom::Element& element) {
  if (const auto* input = dom::As<HtmlInputElement>(&element)) return input->GetType() != InputType::kHidden;
  return (FormControl::IsInstance(element) && !element.IsHtml("fieldset"_name)) || element.IsHtml("meter"_name) ||
         element.IsHtml("progress"_name);
}

// https://html.spec.whatwg.org/#interactive-content
bool IsInteractiveContent(const dom::Element& element) {
  if (!element.IsHtml()) return false;
  switch (element.LocalName().Known()) {
    case "a"_name: return element.Has("href"_name);
    case "audio"_name:
    case "video"_name: return element.Has("controls"_name);
    case "img"_name: return element.Has("usemap"_name);
    case "input"_name: return IsLabelable(element);
    case "button"_name:
    case "details"_name:
    case "embed"_name:
    case "iframe"_name:
    case "label"_name:
    case "select"_name:
    case "textarea"_name: return true;
    default: return false;
  }
}

// Each control's labels, found in one walk and kept until the elements change. Its pointers are not read after that.
struct LabelIndex final : GcObject {
  const dom::Node* root = nullptr;
  uint64_t version = 0;
  // From a control to its first label, and from each label to the next.
  std::unordered_map<const dom::Node*, dom::Element*> next;
};

dom::Element* NextLabel(const dom::CollectionQuery&, const dom::Node& control, const dom::Element* previous) {
  HtmlDocument& document = HtmlDocument::Of(control);
  if (!document.label_index) document.label_index = Make<LabelIndex>();
  auto& index = static_cast<LabelIndex&>(*document.label_index);
  dom::Node& root = const_cast<dom::Node&>(control).Root();
  const uint64_t version = document.CollectionVersion(control.IsConnected(), /*reads_attributes=*/true);
  if (index.root != &root || index.version != version) {
    index.root = &root;
    index.version = version;
    index.next = {};
    std::vector<HtmlLabelElement*> labels;
    for (dom::Node& node : dom::InclusiveDescendantsOf(root)) {
      if (auto* label = dom::As<HtmlLabelElement>(&node)) labels.push_back(label);
    }
    for (HtmlLabelElement* label : labels | std::views::reverse) {
      if (const dom::Node* labeled = label->Control()) index.next[label] = std::exchange(index.next[labeled], label);
    }
  }
  const auto found = index.next.find(previous ? previous : &control);
  return found == index.next.end() ? nullptr : found->second;
}

}  // namespace

HtmlElement* HtmlLabelElement::Control() const {
  if (const DomString* id = FindAttribute("for"_name)) {
    dom::Element* element = dom::ElementByIdInTreeOf(*this, Atom(*id));
    return element && IsLabelable(*element) ? dom::As<HtmlElement>(element) : nullptr;
  }
  for (dom::Element& element : dom::DescendantElementsOf(*this)) {
    if (IsLabelable(element)) return dom::As<HtmlElement>(&element);
  }
  return nullptr;
}

HtmlFormElement* HtmlLabelElement::Form() const {
  const FormControl* control = dom::As<FormControl>(Control());
  return control ? control->Form() : nullptr;
}

// A click on the label is a click on its control, unless it was on something that takes clicks itself.
void HtmlLabelElement::Activate(dom::Event& event) {
  HtmlElement* control = Control();
  if (!control) return;
  for (auto* node = static_cast<dom::Node*>(event.Target()); node && node != this;
       node = dom::flat_tree::Parent(*node)) {
    if (node == control || (node->IsElement() && IsInteractiveContent(*dom::As<dom::Element>(node)))) return;
  }
  control->Focus();
  control->Click();
}

dom::NodeList* LabelsOf(HtmlElement& control) {
  if (!IsLabelable(control)) return nullptr;
  return &dom::LiveCollection::For(control, {.next = NextLabel, .reads_attributes = true}).AsNodeList();
}

}  // namespace bulkhead::html
