// ElementInternals and its set of states.
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/bindings/pair_iterator.h"
#include "renderer_process/dom/collections/node_list.h"
#include "renderer_process/dom/shadow_root.h"
#include "renderer_process/html/custom/element_internals.h"
#include "renderer_process/html/forms/html_form_element.h"
#include "renderer_process/html/forms/html_label_element.h"
#include "renderer_process/web/fetch/form_data.h"

namespace bulkhead::bindings {

struct ValidityStateFlags {
  html::ElementInternals::Violations violations;
};

bool FromV8(CallSite& site, Value value, ValidityStateFlags& out) {
  using enum html::Violation;
  Dictionary flags(site, value);
  for (const auto& [name, violation] : {std::pair("badInput", kBadInput),
                                        {"customError", kCustomError},
                                        {"patternMismatch", kPatternMismatch},
                                        {"rangeOverflow", kRangeOverflow},
                                        {"rangeUnderflow", kRangeUnderflow},
                                        {"stepMismatch", kStepMismatch},
                                        {"tooLong", kTooLong},
                                        {"tooShort", kTooShort},
                                        {"typeMismatch", kTypeMismatch},
                                        {"valueMissing", kValueMissing}}) {
    bool holds = false;
    flags.Read(name, holds);
    out.violations[std::to_underlying(violation)] = holds;
  }
  return flags.Ok();
}

namespace {

using html::CustomStateSet;
using html::ElementInternals;

// A member that a built-in control has itself.
template <auto kMember>
auto OfControl(ElementInternals& internals) {
  return internals.Control().transform([](html::FormControl* control) { return std::invoke(kMember, *control); });
}

html::ValidityState* ValidityOfControl(html::FormControl& control) { return &control.Validity(); }

// The state is for restoring a form, which we never do.
DomResult<void> SetFormValue(ElementInternals& internals,
                             Nullable<std::variant<web::FormData*, web::File*, std::string>> value) {
  return internals.Control().transform([&](html::FormControl*) {
    const bool have_names = value && value->index() == 0;
    web::FormData& data = have_names ? *std::get<0>(*value) : *Make<web::FormData>();
    if (value && value->index() == 1) data.Append({}, static_cast<web::Blob*>(std::get<1>(*value)), {});
    if (value && value->index() == 2) data.Append({}, std::get<2>(*value), {});
    internals.SetFormValue(data.ToFormEntries(), have_names);
  });
}

DomResult<void> SetValidity(ElementInternals& internals, const ValidityStateFlags& flags,
                            const std::optional<DomString>& message, std::optional<html::HtmlElement*> anchor) {
  if (anchor && !*anchor) return Fail(DomError::kTypeError, "The anchor is not an HTMLElement.");
  return internals.Control().and_then([&](html::FormControl*) {
    return internals.SetValidity(flags.violations, message.value_or(DomString()), anchor.value_or(nullptr));
  });
}

// clang-format off
constexpr Interface kInternalsInterfaces[] = {
    {"ElementInternals", kNoParent, kClass<ElementInternals>, {
        Readonly<&ElementInternals::GetShadowRoot>("shadowRoot"),
        Readonly<&ElementInternals::States>("states"),
        Method<SetFormValue>("setFormValue"),
        Method<SetValidity>("setValidity"),
        Readonly<OfControl<&html::FormControl::Form>>("form"),
        Readonly<OfControl<html::LabelsOf>>("labels"),
        Readonly<OfControl<html::WillValidate>>("willValidate"),
        Readonly<OfControl<ValidityOfControl>>("validity"),
        Readonly<OfControl<html::ValidationMessage>>("validationMessage"),
        Method<OfControl<html::CheckValidity>>("checkValidity"),
        Method<OfControl<html::ReportValidity>>("reportValidity"),
        Special(AddAriaMembers),
    }},
    {"CustomStateSet", kNoParent, kClass<CustomStateSet>, {
        Readonly<&CustomStateSet::Size>("size"),
        Method<&CustomStateSet::Has>("has"),
        Method<&CustomStateSet::Add>("add"),
        Method<&CustomStateSet::Delete>("delete"),
        Method<&CustomStateSet::Clear>("clear"),
        SetLike<&CustomStateSet::Entries>(),
    }},
};
// clang-format on

}  // namespace

InterfaceTable InternalsInterfaces() { return kInternalsInterfaces; }

}  // namespace bulkhead::bindings
