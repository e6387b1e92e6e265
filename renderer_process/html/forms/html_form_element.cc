#include "renderer_process/html/forms/html_form_element.h"

#include <utility>

#include "base/url/form_encoding.h"
#include "renderer_process/dom/content_security.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/dom/tree_traversal.h"
#include "renderer_process/html/elements/html_anchor_element.h"
#include "renderer_process/html/events/submit_event.h"
#include "renderer_process/html/forms/multipart.h"
#include "renderer_process/html/forms/validity.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/html/interactive/html_dialog_element.h"
#include "renderer_process/html/microsyntax.h"

namespace bulkhead::html {
namespace {

// https://html.spec.whatwg.org/#convert-to-a-list-of-name-value-pairs
FormEntries NameValuePairs(const std::vector<FormEntry>& entries) {
  FormEntries pairs;
  for (const FormEntry& entry : entries) {
    pairs.emplace_back(NormalizeNewlines(entry.name, "\r\n").ToUtf8(), NormalizeNewlines(entry.value, "\r\n").ToUtf8());
  }
  return pairs;
}

// A character that the encoding lacks becomes a character reference.
std::string InFormEncoding(std::string_view utf8, const Encoding& encoding) {
  std::string bytes;
  encoding.Encode(utf8, [&](std::string_view piece, bool) { bytes += piece; });
  return bytes;
}

// https://html.spec.whatwg.org/#submit-body
dom::NavigationParams::Body EncodeFormBody(const std::vector<FormEntry>& entries, const DomString& type,
                                           const Encoding& encoding) {
  FormEntries pairs = NameValuePairs(entries);
  if (type != "text/plain" && type != "multipart/form-data")
    return {"application/x-www-form-urlencoded", SerializeFormUrlEncoded(pairs, encoding)};
  for (auto& [name, value] : pairs)
    std::tie(name, value) = std::pair(InFormEncoding(name, encoding), InFormEncoding(value, encoding));
  if (type == "text/plain") {
    std::string text;
    for (const auto& [name, value] : pairs) text.append(name).append("=").append(value).append("\r\n");
    return {"text/plain", std::move(text)};
  }
  std::vector<FormPart> parts;
  for (size_t index = 0; index < entries.size(); ++index) {
    const auto& [name, value] = pairs[index];
    const std::optional<ChosenFile>& file = entries[index].file;
    parts.push_back(file ? FormPart{name, file->bytes, value, file->type} : FormPart{name, value});
  }
  const std::string boundary = ChooseBoundary(parts);
  return {"multipart/form-data; boundary=" + boundary, EncodeMultipart(parts, boundary)};
}

}  // namespace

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

  dom::NavigationParams params = {.url = *url, .target_name = setting("formtarget"_name, "target"_name)};
  const std::vector<FormEntry> entries = ConstructEntryList(submitter);
  const Encoding encoding = Encoding::ForLabel(AttributeValue("accept-charset"_name).ToUtf8())
                                .or_else([&] { return Encoding::ForLabel(document.CharacterSet()); })
                                .value_or(Encoding::Utf8());
  if (EqualsIgnoringAsciiCase(setting("formmethod"_name, "method"_name), "post")) {
    if (url->IsHttp())
      params.body = EncodeFormBody(entries, ToAsciiLower(setting("formenctype"_name, "enctype"_name)), encoding);
  } else if (url->Scheme() != "javascript") {
    params.url.SetSearch("?" + SerializeFormUrlEncoded(NameValuePairs(entries), encoding));
  }
  params.is_form_submission = true;
  FollowUrl(*this, std::move(params));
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
