#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/time.h"
#include "renderer_process/html/forms/form_collections.h"
#include "renderer_process/html/forms/form_control.h"
#include "renderer_process/html/forms/html_option_element.h"

namespace bulkhead::html {

// https://html.spec.whatwg.org/#the-select-element
class HtmlSelectElement final : public FormControl {
 public:
  // A drop-down while it is open. The rows are its groups and options: see layout::SelectMenu.
  struct Menu {
    int highlighted_row = -1;
    int first_row = 0;
  };

  explicit HtmlSelectElement(dom::Document& document);

  static bool IsInstance(const dom::Node& node) { return dom::IsHtml(&node, "select"_name); }
  void Trace(Visitor* visitor) const override;
  bool HasState(dom::ElementState state) const override {
    return state == dom::ElementState::kOpen ? menu_.has_value() : FormControl::HasState(state);
  }

  // The option after `previous`, or the first if that is null.
  HtmlOptionElement* NextOption(const dom::Element* previous) const;
  // In tree order, with those inside <optgroup>s. It holds until the tree changes.
  std::vector<HtmlOptionElement*> OptionList() const;
  // The first selected option, or null.
  HtmlOptionElement* SelectedOption() const;
  bool IsMultiple() const { return Has("multiple"_name); }
  // How many rows it shows.
  uint32_t DisplaySize() const;
  bool IsDropDown() const { return !IsMultiple() && DisplaySize() == 1; }

  const std::optional<Menu>& GetMenu() const { return menu_; }
  void SetMenu(std::optional<Menu> menu);

  // What the user has typed to find an option, and when.
  DomString typed_prefix;
  TimeTicks typed_at;

  std::string_view TypeName() const { return IsMultiple() ? "select-multiple" : "select-one"; }
  OptionsCollection& Options();
  dom::HtmlCollection& SelectedOptions();
  uint32_t Length() { return Options().Length(); }
  void SetLength(uint32_t length) { Options().SetLength(length); }
  dom::Element* Item(uint32_t index) { return Options().Item(index); }
  DomResult<void> Add(HtmlElement& element, OptionsCollection::Position before) {
    return Options().Add(element, before);
  }
  // Without an index it is ChildNode's remove().
  void RemoveOption(std::optional<int32_t> index) { index ? Options().Remove(*index) : Remove(); }
  int32_t SelectedIndex() const;
  void SetSelectedIndex(int32_t index);
  DomString Value() const;
  void SetValue(DomString value);

  void AppendEntries(const DomString& name, std::vector<FormEntry>& entries) const override;
  void Reset() override;

 private:
  friend class HtmlOptGroupElement;
  friend class HtmlOptionElement;

  void AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) override;
  void ChildrenChanged(dom::ChildChange) override { AskForReset(); }
  // https://html.spec.whatwg.org/#ask-for-a-reset. It is put off until someone looks, so that adding an option takes
  // constant time.
  void AskForReset();
  void ResetIfAsked() const;
  void SelectOnly(HtmlOptionElement* chosen);
  void DidChangeSelection();

  mutable bool reset_asked_ = true;
  std::optional<Menu> menu_;
  Member<OptionsCollection> options_;
  Member<dom::LiveCollection> selected_options_;
};

}  // namespace bulkhead::html
