#include "renderer_process/html/forms/html_form_element.h"

#include <algorithm>
#include <utility>

#include "base/ascii.h"
#include "base/url/form_encoding.h"
#include "renderer_process/dom/content_security.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/dom/tree_traversal.h"
#include "renderer_process/html/custom/html_custom_element.h"
#include "renderer_process/html/directionality.h"
#include "renderer_process/html/elements/html_anchor_element.h"
#include "renderer_process/html/events/submit_event.h"
#include "renderer_process/html/forms/html_input_element.h"
#include "renderer_process/html/forms/multipart.h"
#include "renderer_process/html/forms/validity.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/html/interactive/html_dialog_element.h"
#include "renderer_process/html/microsyntax.h"

namespace bulkhead::html {
namespace {

// https://html.spec.whatwg.org/#picking-an-encoding-for-the-form
Encoding EncodingOfForm(const HtmlFormElement& form) {
  std::optional<Encoding> encoding;
  std::string labels = form.AttributeValue("accept-charset"_name).ToUtf8();
  std::ranges::replace_if(labels, [](char c) { return c == ',' || IsAsciiWhitespace(c); }, ' ');
  for (const std::string_view label : Split(labels, ' ')) {
    if (!encoding) encoding = Encoding::ForLabel(label);
  }
  if (!encoding) encoding = Encoding::ForLabel(form.NodeDocument().CharacterSet());
  return encoding && !encoding->IsUtf16() && encoding->Name() != "replacement" ? *encoding : Encoding::Utf8();
}

void AppendEntriesOf(const FormControl& control, const Encoding& encoding, std::vector<FormEntry>& entries) {
  const DomString name = control.AttributeValue("name"_name);
  const auto* input = dom::As<HtmlInputElement>(&control);
  const auto is = [input](InputType type) { return input && input->GetType() == type; };
  if (name.empty() && !is(InputType::kImage) && !dom::Is<HtmlCustomElement>(&control)) return;
  if (is(InputType::kHidden) && EqualsIgnoringAsciiCase(name, "_charset_")) {
    entries.push_back({name, DomString::FromUtf8(encoding.Name())});
  } else {
    control.AppendEntries(name, entries);
  }
  if (const DomString dirname = control.AttributeValue("dirname"_name);
      !dirname.empty() && HasDirectionalValue(control))
    entries.push_back({dirname, IsRightToLeft(control) ? DomString("rtl") : DomString("ltr")});
}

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

void HtmlFormElement::AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) {
  NamedElement::AttributeChanged(name, old_value, value);
  if (name == "id"_name && IsConnected()) UpdateOutsideCustomControls();
}

void HtmlFormElement::InsertedIntoDocument() {
  NamedElement::InsertedIntoDocument();
  if (!Id().empty()) UpdateOutsideCustomControls();
}

void HtmlFormElement::RemovedFromDocument() {
  NamedElement::RemovedFromDocument();
  if (!Id().empty()) UpdateOutsideCustomControls();
}

void HtmlFormElement::UpdateOutsideCustomControls() {
  if (HtmlDocument::Of(*this).MayHaveFormAttributes())
    UpdateCustomControlsIn(IsInShadowTree() ? Root() : NodeDocument());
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
  dom::Element* next = NextListed(previous);
  while (dom::IsHtml(next, "object"_name)) next = NextListed(next);
  return static_cast<FormControl*>(next);
}

dom::Element* HtmlFormElement::NextListed(const dom::Element* previous) const {
  const bool searches_document =
      has_outside_controls_ || (IsConnected() && !Id().empty() && HtmlDocument::Of(*this).MayHaveFormAttributes());
  const dom::Node* root = searches_document ? &const_cast<HtmlFormElement*>(this)->Root() : this;
  for (dom::Element* element = dom::NextElementInTree(previous ? *previous : *root, root); element;
       element = dom::NextElementInTree(*element, root)) {
    if ((dom::Is<FormControl>(element) || element->IsHtml("object"_name)) && FormOwnerOf(*element) == this)
      return element;
  }
  return nullptr;
}

DomResult<EntryList> HtmlFormElement::ConstructEntryList(const FormControl* submitter, const Encoding& encoding,
                                                         FormDataHook hook) {
  if (constructing_entries_) return Fail(DomError::kInvalidState, "The form's entries are being gathered already.");
  EntryList list;
  for (const FormControl* control = NextControl(nullptr); control; control = NextControl(control)) {
    if (control->IsDisabled() || (control->IsSubmitButton() && control != submitter) || control->IsInDataList())
      continue;
    AppendEntriesOf(*control, encoding, list.entries);
  }
  constructing_entries_ = true;
  if (hook) list.files_owner = &hook(*this, list.entries);
  constructing_entries_ = false;
  return list;
}

DomResult<FormControl*> HtmlFormElement::CheckSubmitter(HtmlElement* element) const {
  if (!element) return nullptr;
  FormControl* button = dom::As<FormControl>(element);
  if (!button || !button->IsSubmitButton()) return Fail(DomError::kTypeError, "The element is not a submit button.");
  if (button->Form() != this) return Fail(DomError::kNotFound, "The button does not belong to this form.");
  return button;
}

DomResult<void> HtmlFormElement::RequestSubmit(std::optional<HtmlElement*> submitter) {
  return CheckSubmitter(submitter.value_or(nullptr)).transform([this](FormControl* button) {
    SubmitWithEvent(button);
  });
}

void HtmlFormElement::SubmitWithEvent(FormControl* submitter) {
  if (!IsConnected() || constructing_entries_ || std::exchange(firing_submit_, true)) return;
  for (FormControl* control = NextControl(nullptr); control; control = NextControl(control))
    control->SetUserValidity(true);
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
  const Encoding encoding = EncodingOfForm(*this);
  const DomResult<EntryList> list = ConstructEntryList(submitter, encoding, HtmlDocument::Of(*this).form_data_hook);
  if (!list || !IsConnected()) return;
  const std::vector<FormEntry>& entries = list->entries;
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
    RootedVector<FormControl> controls;
    for (FormControl* control = NextControl(nullptr); control; control = NextControl(control))
      controls.push_back(control);
    for (const Member<FormControl>& control : controls) {
      control->SetUserValidity(false);
      control->Reset();
    }
  }
  resetting_ = false;
}

}  // namespace bulkhead::html
