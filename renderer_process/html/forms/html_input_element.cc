#include "renderer_process/html/forms/html_input_element.h"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "renderer_process/dom/document.h"
#include "renderer_process/dom/tree_traversal.h"
#include "renderer_process/html/forms/html_form_element.h"
#include "renderer_process/html/forms/input_value.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/html/interactive/popover.h"
#include "renderer_process/html/microsyntax.h"

namespace bulkhead::html {
namespace {

// In the order of InputType.
constexpr auto kInputTypeNames = std::to_array<std::string_view>(
    {"text",  "search",         "tel",   "url",   "email",    "password", "number", "date",   "month",  "week",
     "time",  "datetime-local", "range", "color", "checkbox", "radio",    "file",   "hidden", "submit", "image",
     "reset", "button"});

InputType ParseInputType(const DomString* value) {
  const auto found = std::ranges::find(kInputTypeNames, value ? ToAsciiLower(*value).ToUtf8() : "");
  return found == kInputTypeNames.end() ? InputType::kText : static_cast<InputType>(found - kInputTypeNames.begin());
}

// Whether the user sets the value. Otherwise it is the attribute's. https://html.spec.whatwg.org/#dom-input-value
bool HasOwnValue(InputType type) { return type <= InputType::kColor; }

bool IsCheckable(InputType type) { return type == InputType::kCheckbox || type == InputType::kRadio; }

}  // namespace

HtmlInputElement::HtmlInputElement(dom::Document& document) : TextControl(document, "input"_name) {}

void HtmlInputElement::Trace(Visitor* visitor) const {
  FormControl::Trace(visitor);
  visitor->Trace(radio_before_click_);
  visitor->Trace(files_);
  if (image_) image_->Trace(visitor);
}

bool HtmlInputElement::HasState(dom::ElementState state) const {
  switch (state) {
    case dom::ElementState::kChecked: return IsCheckable(type_) && checked_;
    case dom::ElementState::kIndeterminate: return type_ == InputType::kCheckbox && indeterminate_;
    case dom::ElementState::kDefault: return IsCheckable(type_) ? Has("checked"_name) : FormControl::HasState(state);
    case dom::ElementState::kReadWrite:
      return type_ <= InputType::kDateTimeLocal && !Has("readonly"_name) && !IsDisabled();
    case dom::ElementState::kPlaceholderShown: return IsTextField() && Has("placeholder"_name) && Value().empty();
    default: return FormControl::HasState(state);
  }
}

std::string_view HtmlInputElement::TypeName() const { return kInputTypeNames[std::to_underlying(type_)]; }

DomString HtmlInputElement::Value() const {
  if (HasOwnValue(type_)) return SanitizeInputValue(*this, dirty_value_ ? *dirty_value_ : AttributeValue("value"_name));
  if (type_ == InputType::kFile)
    return DomString::FromUtf8(ChosenFiles().empty() ? "" : "C:\\fakepath\\" + ChosenFiles()[0].name);
  return IsCheckable(type_) && !Has("value"_name) ? "on" : AttributeValue("value"_name);
}

DomResult<void> HtmlInputElement::SetValue(Nullable<DomString> value) {
  const DomString text = std::move(value).value_or(DomString());
  if (HasOwnValue(type_)) {
    const DomString old_text = Text();
    SetText(SanitizeInputValue(*this, text));
    DidSetValue(old_text);
  } else if (type_ != InputType::kFile) {
    SetAttributeValue("value"_name, text);
  } else if (!text.empty()) {
    return Fail(DomError::kInvalidState, "A script cannot choose a file.");
  } else {
    SetFiles(Make<FileList>());
  }
  return {};
}

void HtmlInputElement::SetText(DomString text) {
  dirty_value_ = std::move(text);
  DidChangeValue();
}

FileList* HtmlInputElement::Files() {
  if (type_ != InputType::kFile) return nullptr;
  if (!files_) files_ = Make<FileList>();
  return files_.Get();
}

void HtmlInputElement::SetFiles(FileList* files) {
  if (type_ != InputType::kFile || !files) return;
  files_ = files;
  DidChangeValue();
}

void HtmlInputElement::SetChecked(bool checked) {
  dirty_checked_ = true;
  SetCheckedness(checked);
}

void HtmlInputElement::SetIndeterminate(bool indeterminate) {
  if (std::exchange(indeterminate_, indeterminate) != indeterminate) DidChangeValue();
}

uint32_t HtmlInputElement::Size() const { return ParsePositiveInteger(AttributeValue("size"_name)).value_or(20); }

DomString HtmlInputElement::ButtonLabel() const {
  if (Has("value"_name) || type_ == InputType::kButton) return AttributeValue("value"_name);
  return type_ == InputType::kReset ? DomString("Reset") : DomString("Submit");
}

double HtmlInputElement::RangeFraction() const {
  const InputRange range(*this);
  return range.max > range.min ? (range.Fit(Value()) - range.min) / (range.max - range.min) : 0;
}

void HtmlInputElement::AppendEntries(const DomString& name, std::vector<FormEntry>& entries) const {
  if (type_ == InputType::kReset || type_ == InputType::kButton || (IsCheckable(type_) && !checked_)) return;
  if (type_ == InputType::kFile) {
    if (ChosenFiles().empty()) entries.push_back({name, {}, ChosenFile()});
    for (const ChosenFile& file : ChosenFiles()) entries.push_back({name, DomString::FromUtf8(file.name), file});
    return;
  }
  if (type_ != InputType::kImage)
    return entries.push_back({name, type_ == InputType::kSubmit ? ButtonLabel() : Value()});
  const DomString prefix = name.empty() ? name : Concatenate(name, ".");
  entries.push_back({Concatenate(prefix, "x"), "0"});
  entries.push_back({Concatenate(prefix, "y"), "0"});
}

void HtmlInputElement::Reset() {
  dirty_value_.reset();
  dirty_checked_ = false;
  files_ = nullptr;
  SetCheckedness(Has("checked"_name));
  DidChangeValue();
}

void HtmlInputElement::AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) {
  if (name == "type"_name) ChangeType(ParseInputType(value));
  if (name == "checked"_name && !dirty_checked_) SetCheckedness(value != nullptr);
  if (name == "name"_name) UncheckRestOfGroup();
  if (name == "type"_name || name == "src"_name) UpdateImage();
  if (name == "required"_name) UpdateRadioIndices();
  FormControl::AttributeChanged(name, old_value, value);
  if (name == "form"_name) UncheckRestOfGroup();
}

void HtmlInputElement::UpdateImage() {
  if (type_ != InputType::kImage) return;
  if (!image_) image_ = std::make_unique<ImageLoader>();
  image_->Update(*this);
}

void HtmlInputElement::Adopted() {
  FormControl::Adopted();
  UpdateImage();
}

void HtmlInputElement::InsertedIntoDocument() { UncheckRestOfGroup(); }

void HtmlInputElement::RemovedFromDocument() {
  FormControl::RemovedFromDocument();
  UpdateRadioIndices();
}

void HtmlInputElement::CopyStateTo(dom::Element& copy) const {
  HtmlElement::CopyStateTo(copy);
  auto& input = static_cast<HtmlInputElement&>(copy);
  input.dirty_value_ = dirty_value_;
  input.checked_ = checked_;
  input.dirty_checked_ = dirty_checked_;
  input.indeterminate_ = indeterminate_;
}

// Listeners see the new state, and can still undo it.
void HtmlInputElement::WillActivate() {
  if (!IsCheckable(type_)) return;
  checked_before_click_ = checked_;
  indeterminate_before_click_ = indeterminate_;
  radio_before_click_ = OtherCheckedRadio();
  SetChecked(type_ == InputType::kRadio || !checked_);
  if (type_ == InputType::kCheckbox) SetIndeterminate(false);
}

void HtmlInputElement::CancelActivation() {
  if (!IsCheckable(type_)) return;
  SetCheckedness(checked_before_click_);
  SetIndeterminate(indeterminate_before_click_);
  if (radio_before_click_) radio_before_click_.Release()->SetCheckedness(true);
}

// https://html.spec.whatwg.org/#input-activation-behavior
void HtmlInputElement::Activate(dom::Event& event) {
  if (IsCheckable(type_)) {
    if (!IsConnected() || (type_ == InputType::kRadio && checked_before_click_)) return;
    if (event.IsTrusted()) SetUserValidity(true);
    FireEvent("input"_name, {.bubbles = true, .composed = true});
    FireEvent("change"_name, {.bubbles = true});
  } else if (type_ == InputType::kFile) {
    if (!IsDisabled() && NodeDocument().Host()) NodeDocument().Host()->ChooseFiles(*this);
  } else if (type_ == InputType::kButton && !IsDisabled()) {
    ActivateInvoker(*this);
  } else if (HtmlFormElement* form = IsDisabled() ? nullptr : Form()) {
    if (IsSubmitButton()) return form->SubmitWithEvent(this);
    if (type_ == InputType::kReset) form->Reset();
  }
}

// https://html.spec.whatwg.org/#input-type-change
void HtmlInputElement::ChangeType(InputType type) {
  const bool had_selection = ExposesSelection();
  type_ = type;
  if (!had_selection && ExposesSelection()) ResetSelection();
  if (type == InputType::kRadio) WantTreeSteps();
  UncheckRestOfGroup();
  if (!dirty_value_ || HasOwnValue(type)) return;
  const DomString value = *std::exchange(dirty_value_, std::nullopt);
  if (!value.empty() && type != InputType::kFile) SetAttributeValue("value"_name, value);
}

void HtmlInputElement::SetCheckedness(bool checked) {
  if (std::exchange(checked_, checked) == checked) return;
  DidChangeValue();
  UncheckRestOfGroup();
}

}  // namespace bulkhead::html
