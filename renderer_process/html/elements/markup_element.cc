#include "renderer_process/html/elements/markup_element.h"

#include <algorithm>
#include <string>

#include "renderer_process/css/element_style.h"
#include "renderer_process/css/skipped_content.h"
#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/content_security.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/dom/events/ui_event.h"
#include "renderer_process/dom/node_rare_data.h"
#include "renderer_process/dom/ranges/selection.h"
#include "renderer_process/dom/shadow_root.h"
#include "renderer_process/html/editing_host.h"
#include "renderer_process/html/elements/presentational_hints.h"
#include "renderer_process/html/elements/string_map.h"
#include "renderer_process/html/event_handler_names.h"
#include "renderer_process/html/forms/html_label_element.h"
#include "renderer_process/html/forms/html_select_element.h"
#include "renderer_process/html/forms/text_control.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/html/interactive/html_dialog_element.h"
#include "renderer_process/html/interactive/popover.h"
#include "renderer_process/html/microsyntax.h"

namespace bulkhead::html {
namespace {

void FireFocusEvents(dom::Element& target, KnownName type, KnownName bubbling_type, dom::Element* related) {
  dom::DocumentHost* host = target.NodeDocument().Host();
  dom::FocusEventInit init = {{{.composed = true}, host ? host->GetWindow() : nullptr}, related};
  target.FireEvent(*Make<dom::FocusEvent>(type, init));
  init.bubbles = true;
  target.FireEvent(*Make<dom::FocusEvent>(bubbling_type, init));
}

// There is one caret, so the document's selection follows the focus into a text.
void BringSelectionTo(dom::Element& element) {
  dom::Selection* selection = dom::Selection::Of(element.NodeDocument());
  if (!selection) return;
  if (const auto* control = dom::As<TextControl>(&element); control && control->HasText()) {
    const dom::BoundaryPoint before = dom::BoundaryPoint::Before(element);
    std::ignore = selection->Collapse(before.node.Get(), before.offset);
  } else if (EditingHostOf(&element) == &element && !element.Contains(selection->AnchorNode())) {
    dom::Node* first = &element;
    while (first->FirstChild() && (first->FirstChild()->IsText() || first->FirstChild()->FirstChild()))
      first = first->FirstChild();
    std::ignore = selection->Collapse(first, 0);
  }
}

// It looks into a shadow tree only if that delegates the focus too.
dom::Node* NextFocusDelegateCandidate(dom::Node& node, dom::Node& root) {
  dom::Node* next = dom::NextShadowIncluding(node, &root);
  if (!next || !next->IsShadowRoot() || DelegatesFocus(node)) return next;
  dom::Node* last = next;
  while (last->LastChild() || last->GetShadowRoot())
    last = last->LastChild() ? last->LastChild() : last->GetShadowRoot();
  return dom::NextShadowIncluding(*last, &root);
}

// https://html.spec.whatwg.org/#focus-update-steps
void MoveFocus(dom::Document& document, dom::Element* element) {
  if (dom::Element* previous = document.FocusedElement()) {
    document.SetFocusedElement(nullptr);
    if (auto* control = dom::As<TextControl>(previous)) control->CommitEdit();
    if (auto* select = dom::As<HtmlSelectElement>(previous)) select->SetMenu(std::nullopt);
    FireFocusEvents(*previous, "blur"_name, "focusout"_name, element);
    // A listener may have moved the focus itself, or taken the element away.
    if (!element || document.FocusedElement() || !element->IsConnected() || &element->NodeDocument() != &document)
      return;
    document.SetFocusedElement(element);
    BringSelectionTo(*element);
    return FireFocusEvents(*element, "focus"_name, "focusin"_name, previous);
  }
  document.SetFocusedElement(element);
  if (!element) return;
  BringSelectionTo(*element);
  FireFocusEvents(*element, "focus"_name, "focusin"_name, nullptr);
}

}  // namespace

bool MarkupElement::IsInstance(const dom::Node& node) {
  const auto* element = dom::As<dom::Element>(&node);
  return element && element->GetNamespace() >= dom::Namespace::kHtml &&
         element->GetNamespace() <= dom::Namespace::kMathMl;
}

std::string_view MarkupElement::InterfaceName() const {
  return GetNamespace() == dom::Namespace::kMathMl ? "MathMLElement" : "SVGElement";
}

void MarkupElement::CollectPresentationalHints(std::vector<dom::PresentationalHint>& hints) const {
  AddPresentationalHints(*this, hints);
}

bool MarkupElement::IsPresentationalAttribute(const Atom& name) const { return MayBePresentational(name); }

StringMap& MarkupElement::Dataset() {
  Member<ScriptObject>& dataset = EnsureRareData().dataset;
  if (!dataset) dataset = Make<StringMap>(*this);
  return static_cast<StringMap&>(*dataset);
}

int32_t MarkupElement::TabIndex() const {
  const bool in_tab_order = IsFocusableByDefault() || IsHtml("a"_name);
  return ParseInteger(AttributeValue("tabindex"_name)).value_or(in_tab_order ? 0 : -1);
}

void MarkupElement::SetTabIndex(int32_t index) {
  SetAttributeValue("tabindex"_name, DomString::FromLatin1(std::to_string(index)));
}

// https://html.spec.whatwg.org/#get-the-focusable-area
void MarkupElement::Focus() {
  dom::ShadowRoot* root = GetShadowRoot();
  const bool delegates = DelegatesFocus(*this);
  if (delegates && HasState(dom::ElementState::kFocus)) return;
  MarkupElement* target = delegates ? FocusDelegateIn(*root) : IsFocusable() ? this : nullptr;
  if (const auto* label = target ? nullptr : dom::As<HtmlLabelElement>(this); label && label->Control())
    return label->Control()->Focus();
  if (!target) return;
  // The focus of an <iframe> is its frame's, which says so itself.
  if (!target->IsHtml("iframe"_name)) NodeDocument().Host()->DidFocus();
  if (NodeDocument().FocusedElement() != target) MoveFocus(NodeDocument(), target);
}

// https://html.spec.whatwg.org/#focus-delegate
MarkupElement* MarkupElement::FocusDelegateIn(dom::Node& root) {
  MarkupElement* first = nullptr;
  for (dom::Node* node = root.FirstChild(); node; node = NextFocusDelegateCandidate(*node, root)) {
    auto* element = dom::As<MarkupElement>(node);
    if (!element || (first && !element->Has("autofocus"_name)) || DelegatesFocus(*element) || !element->IsFocusable())
      continue;
    if (element->Has("autofocus"_name)) return element;
    first = element;
  }
  return first;
}

void MarkupElement::Blur() {
  if (HasState(dom::ElementState::kFocus)) MoveFocus(NodeDocument(), nullptr);
}

void MarkupElement::AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) {
  if (name == "popover"_name && old_value && (!value || *value != *old_value)) PopoverAttributeChanged(*this);
  // A violation is reported even if nothing ever asks for this element's style.
  if (name == "style"_name && value && dom::HasSecurityPolicies(NodeDocument())) {
    HtmlDocument::Of(*this).PostTask(scheduler::TaskSource::kDomManipulation,
                                     [self = Persistent<MarkupElement>(this)] { css::StyleAttributeOf(*self); });
  }
  if (name == "autofocus"_name && value) HtmlDocument::Of(*this).AddAutofocusCandidate(*this);
  if (!UpdateEventHandler(this, kGlobalEventHandlers, name, value))
    UpdateEventHandler(this, kTouchEventHandlers, name, value);
}

// A policy has had its say about the original's style, which script may have set.
void MarkupElement::CopyStateTo(dom::Element& copy) const {
  const css::ElementStyle* style = dom::HasSecurityPolicies(NodeDocument()) ? css::ElementStyle::Find(*this) : nullptr;
  if (!style || !style->attribute_block) return;
  css::ElementStyle::Ensure(copy).attribute_text = style->attribute_text;
  css::ElementStyle::Ensure(copy).attribute_block = style->attribute_block;
}

bool MarkupElement::UpdateEventHandler(dom::EventTarget* target, std::span<const char* const> handlers,
                                       const Atom& name, const DomString* source) {
  const DomStringView text = name.View();
  if (text.size() < 3 || text[0] != 'o' || text[1] != 'n') return false;
  if (!std::ranges::contains(handlers, text, DomStringView::Latin1)) return false;
  const Atom type(text.Substring(2));
  if (target) source ? target->SetEventHandlerSource(type, *this, *source) : target->SetEventHandler(type, nullptr);
  return true;
}

// https://html.spec.whatwg.org/#focusable-area
bool MarkupElement::IsFocusable() {
  if (!IsConnected() || !NodeDocument().Host() || HasState(dom::ElementState::kDisabled) || IsInert(*this))
    return false;
  if (!IsFocusableByDefault() && !ParseInteger(AttributeValue("tabindex"_name))) return false;
  css::StyleEngine::From(NodeDocument()).UpdateStyle();
  const css::ComputedStyle* style = css::StyleOf(*this);
  if (style && style->display == css::Display::kContents && IsHtml("slot"_name)) return false;
  return style && style->display != css::Display::kNone && style->visibility == css::Visibility::kVisible &&
         !css::IsInSkippedContent(*this);
}

}  // namespace bulkhead::html
