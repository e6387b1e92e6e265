#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "renderer_process/html/forms/radio_index.h"
#include "renderer_process/html/forms/text_control.h"
#include "renderer_process/html/images/image_loader.h"

namespace bulkhead::html {

enum class InputType : uint8_t {
  kText,
  kSearch,
  kTel,
  kUrl,
  kEmail,
  kPassword,
  kNumber,
  kDate,
  kMonth,
  kWeek,
  kTime,
  kDateTimeLocal,
  kRange,
  kColor,
  kCheckbox,
  kRadio,
  kFile,
  kHidden,
  kSubmit,
  kImage,
  kReset,
  kButton,
};

// https://html.spec.whatwg.org/#the-input-element
class HtmlInputElement final : public TextControl {
 public:
  explicit HtmlInputElement(dom::Document& document);

  static bool IsInstance(const dom::Node& node) { return dom::IsHtml(&node, "input"_name); }
  void Trace(Visitor* visitor) const override;
  bool HasState(dom::ElementState state) const override;

  InputType GetType() const { return type_; }
  std::string_view TypeName() const;
  // Whether the user types its value on one line.
  bool IsTextField() const { return type_ <= InputType::kNumber; }
  DomString Value() const;
  // Null is the empty string.
  DomResult<void> SetValue(Nullable<DomString> value);

  bool HasText() const override { return type_ <= InputType::kDateTimeLocal; }
  bool ExposesSelection() const override { return type_ <= InputType::kPassword && type_ != InputType::kEmail; }
  DomString Text() const override { return dirty_value_ && HasText() ? *dirty_value_ : Value(); }
  bool Checked() const { return checked_; }
  // Null unless it is a file input.
  FileList* Files();
  void SetFiles(FileList* files);
  std::span<const ChosenFile> ChosenFiles() const { return files_ ? files_->files : std::span<const ChosenFile>(); }
  void SetChecked(bool checked);

  HtmlInputElement* OtherCheckedRadio() const;
  // Whether some radio button of its group is required, and none is checked.
  bool IsRadioGroupUnanswered() const;
  bool Indeterminate() const { return indeterminate_; }
  void SetIndeterminate(bool indeterminate);
  // The width in characters, 20 by default.
  uint32_t Size() const;
  // What a submit, reset or plain button says.
  DomString ButtonLabel() const;
  // Where a range's value lies between its ends, from 0 to 1.
  double RangeFraction() const;

  ImageLoader* Loader() const { return image_.get(); }
  bool IsSubmitButton() const override { return type_ == InputType::kSubmit || type_ == InputType::kImage; }
  void AppendEntries(const DomString& name, std::vector<FormEntry>& entries) const override;
  void Reset() override;

 private:
  void AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) override;
  void InsertedIntoDocument() override;
  void RemovedFromDocument() override;
  void CopyStateTo(dom::Element& copy) const override;
  bool HasActivationBehavior() const override { return type_ != InputType::kHidden; }
  void WillActivate() override;
  void Activate(dom::Event& event) override;
  void CancelActivation() override;

  void SetText(DomString text) override;

  void Adopted() override;
  void UpdateImage();
  void ChangeType(InputType type);
  void SetCheckedness(bool checked);

  HtmlInputElement* FindInRadioGroup(const RadioIndex& index, bool (*is_listed)(const HtmlInputElement&)) const;
  void UpdateRadioIndices();
  void UncheckRestOfGroup();

  InputType type_ = InputType::kText;
  bool checked_ = false;
  bool dirty_checked_ = false;
  bool indeterminate_ = false;
  std::optional<DomString> dirty_value_;  // Until it is set, the value follows the attribute.
  // Its keys in the document's two RadioIndex objects, or empty.
  Atom checked_name_;
  Atom required_name_;
  Member<FileList> files_;
  std::unique_ptr<ImageLoader> image_;

  // What a click has changed, for undoing it if the click is canceled.
  bool checked_before_click_ = false;
  bool indeterminate_before_click_ = false;
  Member<HtmlInputElement> radio_before_click_;
};

}  // namespace bulkhead::html
