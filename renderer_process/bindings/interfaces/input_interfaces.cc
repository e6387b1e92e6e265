#include <v8-date.h>

#include <cmath>

#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/bindings/template_builder.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/pointer_state.h"
#include "renderer_process/dom/shadow_root.h"
#include "renderer_process/html/forms/input_number.h"
#include "renderer_process/html/forms/text_control.h"
#include "renderer_process/input/editing/script_commands.h"
#include "renderer_process/layout/caret_geometry.h"
#include "renderer_process/layout/event_geometry.h"
#include "renderer_process/layout/geometry.h"

namespace bulkhead::bindings {

struct FocusOptions {
  bool prevents_scroll = false;
};

bool FromV8(CallSite& site, Value value, FocusOptions& out) {
  return Dictionary(site, value).Read("preventScroll", out.prevents_scroll).Ok();
}

namespace {

using html::TextControl;

// https://html.spec.whatwg.org/multipage/interaction.html#dom-focus
void FocusElement(html::MarkupElement& element, const FocusOptions& options) {
  element.Focus();
  if (!options.prevents_scroll && element.HasState(dom::ElementState::kFocus)) layout::ScrollIntoViewIfNeeded(element);
}

// As in Chromium. Pages that copy through a hidden field count on it.
void SelectAndFocus(TextControl& control) {
  control.Select();
  if (control.HasText()) control.Focus();
}

Value GetValueAsDate(html::HtmlInputElement& input) {
  v8::Isolate* isolate = v8::Isolate::GetCurrent();
  const double time = html::ValueAsTime(input);
  return std::isnan(time) ? Value(v8::Null(isolate))
                          : v8::Date::New(isolate->GetCurrentContext(), time).FromMaybe(Value());
}

DomResult<void> SetValueAsDate(html::HtmlInputElement& input, Value date) {
  if (!date->IsDate() && !date->IsNullOrUndefined()) return Fail(DomError::kTypeError, "The value is not a Date.");
  return html::SetValueAsTime(input, date->IsDate() ? date.As<v8::Date>()->ValueOf() : NAN);
}

dom::Element* SuggestionsOf(html::HtmlInputElement& input) {
  dom::Element* list = dom::ElementByIdInTreeOf(input, Atom(input.AttributeValue("list"_name)));
  return dom::IsHtml(list, "datalist"_name) ? list : nullptr;
}

dom::Range* CaretRangeFromPoint(dom::Document& document, double x, double y) {
  if (!layout::InnermostElementAt(document, x, y)) return nullptr;
  const std::optional<dom::BoundaryPoint> point = layout::CaretPositionAt(*document.DocumentElement(), x, y);
  return point && !point->node->IsInShadowTree() ? &dom::Range::Between(*point, *point) : nullptr;
}

constexpr MemberSpec kInputNumberMembers[] = {
    Attribute<html::ValueAsNumber, html::SetValueAsNumber>("valueAsNumber"),
    Attribute<GetValueAsDate, SetValueAsDate>("valueAsDate"),
    Method<html::StepUp>("stepUp"),
    Method<html::StepDown>("stepDown"),
    Readonly<SuggestionsOf>("list"),
};

constexpr MemberSpec kDocumentEditingMembers[] = {
    Method<input::ExecCommand>("execCommand"),
    Method<input::QueryCommandSupported>("queryCommandSupported"),
    Method<input::QueryCommandEnabled>("queryCommandEnabled"),
    Method<input::QueryCommandState>("queryCommandState"),
    Method<input::QueryCommandValue>("queryCommandValue"),
    Method<CaretRangeFromPoint>("caretRangeFromPoint"),
};

constexpr MemberSpec kTextSelectionMembers[] = {
    Attribute<&TextControl::SelectionStart, &TextControl::SetSelectionStart>("selectionStart"),
    Attribute<&TextControl::SelectionEnd, &TextControl::SetSelectionEnd>("selectionEnd"),
    Attribute<&TextControl::SelectionDirection, &TextControl::SetSelectionDirection>("selectionDirection"),
    Method<&TextControl::SetSelectionRange>("setSelectionRange"),
    Method<&TextControl::SetRangeText>("setRangeText"),
    Method<SelectAndFocus>("select"),
};

constexpr MemberSpec kPointerCaptureMembers[] = {
    Method<dom::SetPointerCapture>("setPointerCapture"),
    Method<dom::ReleasePointerCapture>("releasePointerCapture"),
    Method<dom::HasPointerCapture>("hasPointerCapture"),
};

constexpr MemberSpec kMouseEventViewMembers[] = {
    Readonly<layout::PageX>("pageX"),
    Readonly<layout::PageY>("pageY"),
    Readonly<layout::OffsetX>("offsetX"),
    Readonly<layout::OffsetY>("offsetY"),
};

}  // namespace

void AddTextSelection(TemplateBuilder& builder) { builder.Add(Includes(kTextSelectionMembers)); }
void AddInputNumber(TemplateBuilder& builder) { builder.Add(Includes(kInputNumberMembers)); }
void AddFocus(TemplateBuilder& builder) { builder.Add(Method<FocusElement>("focus")); }
void AddDocumentEditing(TemplateBuilder& builder) { builder.Add(Includes(kDocumentEditingMembers)); }
void AddPointerCapture(TemplateBuilder& builder) { builder.Add(Includes(kPointerCaptureMembers)); }
void AddMouseEventView(TemplateBuilder& builder) { builder.Add(Includes(kMouseEventViewMembers)); }

}  // namespace bulkhead::bindings
