#pragma once

#include <string>

#include "renderer_process/html/forms/form_control.h"

// https://html.spec.whatwg.org/#the-constraint-validation-api
namespace bulkhead::html {

// The ways in which a control can be invalid. The first that holds gives its message.
enum class Violation : uint8_t {
  kCustomError,
  kValueMissing,
  kTypeMismatch,
  kPatternMismatch,
  kRangeUnderflow,
  kRangeOverflow,
  kStepMismatch,
  kTooLong,
  kTooShort,
  kBadInput
};

bool WillValidate(const FormControl& control);
bool Suffers(const FormControl& control, Violation violation);
std::string ValidationMessage(const FormControl& control);

// For a control, a form or a fieldset: :valid, :invalid, :in-range and :out-of-range.
bool HasValidityState(const dom::Element& element, dom::ElementState state);

// For a control or a form. These fire `invalid` at each control that is. Reporting also gives the first the focus.
bool CheckValidity(dom::Element& element);
bool ReportValidity(dom::Element& element);

// `validity`, which is live.
class ValidityState final : public ScriptObject {
 public:
  explicit ValidityState(FormControl& control) : control_(&control) {}

  std::string_view InterfaceName() const override { return "ValidityState"; }
  void Trace(Visitor* visitor) const override {
    ScriptObject::Trace(visitor);
    visitor->Trace(control_);
  }

  template <Violation kViolation>
  bool Has() const {
    return Suffers(*control_, kViolation);
  }
  bool IsValid() const;

 private:
  Member<FormControl> control_;
};

}  // namespace bulkhead::html
