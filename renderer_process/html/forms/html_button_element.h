#pragma once

#include <string_view>
#include <vector>

#include "renderer_process/html/forms/form_control.h"
#include "renderer_process/html/forms/html_form_element.h"
#include "renderer_process/html/interactive/popover.h"

namespace bulkhead::html {

// https://html.spec.whatwg.org/#the-button-element
class HtmlButtonElement final : public FormControl {
 public:
  explicit HtmlButtonElement(dom::Document& document) : FormControl(document, "button"_name) {}

  std::string_view TypeName() const {
    const DomString type = AttributeValue("type"_name);
    if (EqualsIgnoringAsciiCase(type, "reset")) return "reset";
    if (EqualsIgnoringAsciiCase(type, "submit")) return "submit";
    const bool has_other_job = Has("command"_name) || Has("commandfor"_name) || dom::IsHtml(Parent(), "select"_name);
    return has_other_job || EqualsIgnoringAsciiCase(type, "button") ? "button" : "submit";
  }
  bool IsSubmitButton() const override { return TypeName() == "submit"; }
  void AppendEntries(const DomString& name, std::vector<FormEntry>& entries) const override {
    if (IsSubmitButton()) entries.push_back({name, AttributeValue("value"_name)});
  }

 private:
  bool HasActivationBehavior() const override { return true; }
  void Activate(dom::Event&) override {
    HtmlFormElement* form = IsDisabled() ? nullptr : Form();
    if (form && IsSubmitButton()) return form->SubmitWithEvent(this);
    if (form && TypeName() == "reset") return form->Reset();
    if (!IsDisabled()) ActivateInvoker(*this);
  }
};

}  // namespace bulkhead::html
