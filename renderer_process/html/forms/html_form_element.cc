#include "renderer_process/html/forms/html_form_element.h"

#include <utility>

#include "base/url/form_encoding.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/dom/tree_traversal.h"
#include "renderer_process/html/elements/html_anchor_element.h"
#include "renderer_process/html/events/submit_event.h"
#include "renderer_process/html/forms/validity.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/html/interactive/html_dialog_element.h"
#include "renderer_process/html/microsyntax.h"

namespace bulkhead::html {

void HtmlFormElement::Trace(Visitor* visitor) const {
  NamedElement::Trace(visitor);
  visitor->Trace(elements_);
}

FormControlsCollection& HtmlFormElement::Elements() {
  if (!elements_) elements_ = Make<FormControlsCollection>(*this);
  return *elements_;
}

FormControl* HtmlFormElement::DefaultButton() const {
  FormControl* control = NextControl(nullptr);
  while (control && !control->IsSubmitButton()) control = NextControl(control);
  return control;
}

FormControl* HtmlFormElement::NextControl(const dom::Element* previous) const {
  const bool searches_document =
      IsConnected() && (has_outside_controls_ || (!Id().empty() && HtmlDocument::Of(*this).MayHaveFormAttributes()));
  const dom::Node* root = searches_document ? &const_cast<HtmlFormElement*>(this)->Root() : this;
  for (dom::Element* element = dom::NextElementInTree(previous ? *previous : *root, root); element;
       element = dom::NextElementInTree(*element, root)) {
    if (auto* control = dom::As<FormControl>(element); control && control->Form() == this) return control;
  }
  return nullptr;
}

std::vector<FormEntry> HtmlFormElement::ConstructEntryList(const FormControl* submitter) const {
  std::vector<FormEntry> entries;
  for (const FormControl* control = NextControl(nullptr); control; control = NextControl(control)) {
    if (control->IsDisabled() || (control->IsSubmitButton() && control != submitter)) continue;
    if (const DomString name = control->AttributeValue("name"_name); !name.empty())
      control->AppendEntries(name, entries);
  }
  return entries;
}

DomResult<void> HtmlFormElement::RequestSubmit(std::optional<HtmlElement*> submitter) {
  FormControl* button = dom::As<FormControl>(submitter.value_or(nullptr));
  if (submitter && *submitter) {
    if (!button || !button->IsSubmitButton()) return Fail(DomError::kTypeError, "The element is not a submit button.");
    if (button->Form() != this) return Fail(DomError::kNotFound, "The button does not belong to this form.");
  }
  SubmitWithEvent(button);
  return {};
}

void HtmlFormElement::SubmitWithEvent(FormControl* submitter) {
  if (!IsConnected() || std::exchange(firing_submit_, true)) return;
  const SubmitEventInit init = {{.bubbles = true, .cancelable = true}, submitter};
  const bool validates = !Has("novalidate"_name) && !(submitter && submitter->Has("formnovalidate"_name));
  const bool proceeds = (!validates || ReportValidity(*this)) && FireEvent(*Make<SubmitEvent>("submit"_name, init));
  firing_submit_ = false;
  if (proceeds) Navigate(submitter);
}

// https://html.spec.whatwg.org/#form-submission-algorithm
void HtmlFormElement::Navigate(const FormControl* submitter) {
  const dom::Document& document = NodeDocument();
  if (!IsConnected() || !document.Host()) return;
  if (document.Host()->Sandbox() & kSandboxForms) {
    return document.Host()->Warn("The form was not submitted: its frame is sandboxed without allow-forms.");
  }
  const auto setting = [&](KnownName on_button, KnownName on_form) {
    return submitter && submitter->Has(on_button) ? submitter->AttributeValue(on_button) : AttributeValue(on_form);
  };
  if (EqualsIgnoringAsciiCase(setting("formmethod"_name, "method"_name), "dialog")) {
    dom::Element* dialog = this;
    while (dialog && !dom::Is<HtmlDialogElement>(dialog)) dialog = dialog->ParentElement();
    if (dialog)
      dom::As<HtmlDialogElement>(dialog)->Close(submitter ? submitter->GetAttribute("value"_name) : std::nullopt);
    return;
  }
  const DomString action = setting("formaction"_name, "action"_name);
  std::optional<Url> url = action.empty() ? document.GetUrl() : document.ParseUrl(action);
  if (!url) return;

  if (url->Scheme() != "javascript") {
    const DomString method = ToAsciiLower(setting("formmethod"_name, "method"_name));
    if (method == "post") {
      return document.Host()->Warn("The form was not submitted: method '" + method.ToUtf8() + "' is not supported.");
    }
    FormEntries pairs;
    for (const FormEntry& entry : ConstructEntryList(submitter)) {
      pairs.emplace_back(NormalizeNewlines(entry.name, "\r\n").ToUtf8(),
                         NormalizeNewlines(entry.value, "\r\n").ToUtf8());
    }
    const Encoding encoding = Encoding::ForLabel(AttributeValue("accept-charset"_name).ToUtf8())
                                  .or_else([&] { return Encoding::ForLabel(document.CharacterSet()); })
                                  .value_or(Encoding::Utf8());
    url->SetSearch("?" + SerializeFormUrlEncoded(pairs, encoding));
  }
  FollowUrl(*this, {.url = *url, .target_name = setting("formtarget"_name, "target"_name)});
}

// https://html.spec.whatwg.org/#concept-form-reset
void HtmlFormElement::Reset() {
  if (std::exchange(resetting_, true)) return;
  if (FireEvent("reset"_name, {.bubbles = true, .cancelable = true})) {
    for (FormControl* control = NextControl(nullptr); control; control = NextControl(control)) control->Reset();
  }
  resetting_ = false;
}

}  // namespace bulkhead::html
