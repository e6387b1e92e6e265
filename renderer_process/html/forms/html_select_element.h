#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "renderer_process/html/forms/form_control.h"
#include "renderer_process/html/forms/html_option_element.h"

namespace bulkhead::dom {
class HtmlCollection;
}

namespace bulkhead::html {

// https://html.spec.whatwg.org/#the-select-element
class HtmlSelectElement final : public FormControl {
 public:
  explicit HtmlSelectElement(dom::Document& document);

  static bool IsInstance(const dom::Node& node) { return dom::IsHtml(&node, "select"_name); }

  // In tree order, with those inside <optgroup>s. It holds until the tree changes.
  std::vector<HtmlOptionElement*> OptionList() const;
  // The first selected option, or null.
  HtmlOptionElement* SelectedOption() const;
  bool IsMultiple() const { return Has("multiple"_name); }
  // How many rows it shows.
  uint32_t DisplaySize() const;
  bool IsDropDown() const { return !IsMultiple() && DisplaySize() == 1; }

  std::string_view TypeName() const { return IsMultiple() ? "select-multiple" : "select-one"; }
  dom::HtmlCollection& Options();
  dom::HtmlCollection& SelectedOptions();
  uint32_t Length();
  dom::Element* Item(uint32_t index);
  DomResult<void> Add(HtmlElement& element, std::optional<Nullable<std::variant<HtmlElement*, int32_t>>> before);
  // Without an index it is ChildNode's remove().
  void RemoveOption(std::optional<int32_t> index);
  int32_t SelectedIndex() const;
  void SetSelectedIndex(int32_t index);
  DomString Value() const;
  void SetValue(DomString value);

  void AppendEntries(const DomString& name, std::vector<FormEntry>& entries) const override;
  void Reset() override;

 private:
  friend class HtmlOptionElement;

  void AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) override;
  void ChildrenChanged() override { AskForReset(); }
  // https://html.spec.whatwg.org/#ask-for-a-reset. It is put off until someone looks, so that adding an option takes
  // constant time.
  void AskForReset();
  void ResetIfAsked() const;
  void SelectOnly(const HtmlOptionElement* option);

  mutable bool reset_asked_ = true;
};

}  // namespace bulkhead::html
