// Dialogs, popovers and constraint validation.

#include "renderer_process/bindings/event_listeners.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/bindings/reflection.h"
#include "renderer_process/bindings/template_builder.h"
#include "renderer_process/html/events/command_event.h"
#include "renderer_process/html/events/toggle_event.h"
#include "renderer_process/html/forms/validity.h"
#include "renderer_process/html/interactive/html_dialog_element.h"
#include "renderer_process/html/interactive/popover.h"

namespace bulkhead::bindings {

bool FromV8(CallSite& site, Value value, html::ToggleEventInit& out) {
  return Dictionary(site, value)
      .Inherit<dom::EventInit>(out)
      .Read("newState", out.new_state)
      .Read("oldState", out.old_state)
      .Ok();
}

bool FromV8(CallSite& site, Value value, html::CommandEventInit& out) {
  return Dictionary(site, value)
      .Inherit<dom::EventInit>(out)
      .Read("command", out.command)
      .Read("source", out.source)
      .Ok();
}

struct PopoverOptions {
  std::optional<bool> force = {};
  html::HtmlElement* source = nullptr;
};

// togglePopover() also takes `force` alone.
bool FromV8(CallSite& site, Value value, PopoverOptions& out) {
  if (!value->IsObject() && !value->IsNull()) return FromV8(site, value, out.force);
  return Dictionary(site, value).Read("force", out.force).Read("source", out.source).Ok();
}

namespace {

using html::HtmlDialogElement;
using html::ValidityState;
using html::Violation;

DomResult<void> ShowPopoverWith(dom::Element& element, const PopoverOptions& options) {
  return html::ShowPopover(element, options.source);
}

DomResult<bool> TogglePopoverWith(dom::Element& element, const PopoverOptions& options) {
  return html::TogglePopover(element, options.force);
}

void SetPopoverKind(dom::Element& element, Nullable<DomString> kind) {
  kind ? element.SetAttributeValue("popover"_name, *std::move(kind)) : element.RemoveAttributeValue("popover"_name);
}

constexpr MemberSpec kPopoverMembers[] = {
    Attribute<html::PopoverKind, SetPopoverKind>("popover"),
    Method<ShowPopoverWith>("showPopover"),
    Method<html::HidePopover>("hidePopover"),
    Method<TogglePopoverWith>("togglePopover"),
    ReflectBool("inert"),
};

constexpr MemberSpec kFormValidationMembers[] = {
    Method<html::CheckValidity>("checkValidity"),
    Method<html::ReportValidity>("reportValidity"),
};

constexpr MemberSpec kControlValidationMembers[] = {
    Includes(kFormValidationMembers),
    Readonly<html::WillValidate>("willValidate"),
    Readonly<&html::FormControl::Validity>("validity"),
    Readonly<html::ValidationMessage>("validationMessage"),
    Method<&html::FormControl::SetCustomValidity>("setCustomValidity"),
};

// clang-format off
constexpr Interface kInteractiveInterfaces[] = {
    {"HTMLDialogElement", "HTMLElement", kParentClass, {
        ReflectBool("open"),
        Attribute<&HtmlDialogElement::ReturnValue, &HtmlDialogElement::SetReturnValue>("returnValue"),
        Method<&HtmlDialogElement::Show>("show"),
        Method<&HtmlDialogElement::ShowModal>("showModal"),
        Method<&HtmlDialogElement::Close>("close"),
        Method<&HtmlDialogElement::RequestClose>("requestClose"),
    }},
    {"ToggleEvent", "Event", kClass<html::ToggleEvent>, {
        EventConstructor<html::ToggleEvent, html::ToggleEventInit>(),
        Readonly<&html::ToggleEvent::OldState>("oldState"),
        Readonly<&html::ToggleEvent::NewState>("newState"),
    }},
    {"CommandEvent", "Event", kClass<html::CommandEvent>, {
        EventConstructor<html::CommandEvent, html::CommandEventInit>(),
        Readonly<&html::CommandEvent::Source>("source"),
        Readonly<&html::CommandEvent::Command>("command"),
    }},
    {"ValidityState", kNoParent, kClass<ValidityState>, {
        Readonly<&ValidityState::Has<Violation::kValueMissing>>("valueMissing"),
        Readonly<&ValidityState::Has<Violation::kTypeMismatch>>("typeMismatch"),
        Readonly<&ValidityState::Has<Violation::kPatternMismatch>>("patternMismatch"),
        Readonly<&ValidityState::Has<Violation::kTooLong>>("tooLong"),
        Readonly<&ValidityState::Has<Violation::kTooShort>>("tooShort"),
        Readonly<&ValidityState::Has<Violation::kRangeUnderflow>>("rangeUnderflow"),
        Readonly<&ValidityState::Has<Violation::kRangeOverflow>>("rangeOverflow"),
        Readonly<&ValidityState::Has<Violation::kStepMismatch>>("stepMismatch"),
        Readonly<&ValidityState::Has<Violation::kBadInput>>("badInput"),
        Readonly<&ValidityState::Has<Violation::kCustomError>>("customError"),
        Readonly<&ValidityState::IsValid>("valid"),
    }},
};
// clang-format on

}  // namespace

InterfaceTable InteractiveInterfaces() { return kInteractiveInterfaces; }

void AddPopover(TemplateBuilder& builder) { builder.Add(Includes(kPopoverMembers)); }
void AddFormValidation(TemplateBuilder& builder) { builder.Add(Includes(kFormValidationMembers)); }
void AddControlValidation(TemplateBuilder& builder) { builder.Add(Includes(kControlValidationMembers)); }

}  // namespace bulkhead::bindings
