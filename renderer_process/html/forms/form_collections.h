#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <variant>

#include "renderer_process/dom/collections/html_collection.h"

// https://html.spec.whatwg.org/#collections
namespace bulkhead::html {

class HtmlElement;
class HtmlFormElement;
class HtmlSelectElement;

// Adds members to a collection that some element's query keeps up to date.
template <typename Base>
class CollectionView : public Base {
 public:
  explicit CollectionView(dom::LiveCollection& items) : items_(&items) {}

  void Trace(Visitor* visitor) const override {
    Base::Trace(visitor);
    visitor->Trace(items_);
  }
  uint32_t Length() const override { return items_->Length(); }
  dom::Element* Item(uint32_t index) const override { return items_->Item(index); }

 protected:
  dom::Node& Root() const { return items_->Root(); }

 private:
  Member<dom::LiveCollection> items_;
};

// A form's controls of one name.
class RadioNodeList final : public CollectionView<dom::NodeList> {
 public:
  using CollectionView::CollectionView;

  std::string_view InterfaceName() const override { return "RadioNodeList"; }
  // That of the checked radio button.
  DomString Value() const;
  void SetValue(DomString value);
};

class FormControlsCollection final : public CollectionView<dom::HtmlCollection> {
 public:
  explicit FormControlsCollection(HtmlFormElement& form);

  std::string_view InterfaceName() const override { return "HTMLFormControlsCollection"; }
  // Null, a control, or a RadioNodeList if several have that name or id.
  ScriptObject* NamedControls(Atom name) const;
  void Trace(Visitor* visitor) const override;

 private:
  // Each use of any property of a form asks for a name. A name that several controls have gives null here.
  mutable std::unordered_map<Atom, Member<dom::Element>> by_name_;
  mutable std::unordered_map<Atom, Member<RadioNodeList>> lists_;
  mutable uint64_t version_ = 0;
};

class OptionsCollection final : public CollectionView<dom::HtmlCollection> {
 public:
  using Position = std::optional<Nullable<std::variant<HtmlElement*, int32_t>>>;

  explicit OptionsCollection(HtmlSelectElement& select);

  std::string_view InterfaceName() const override { return "HTMLOptionsCollection"; }
  void SetLength(uint32_t length);
  // Null removes the option.
  DomResult<void> SetItem(uint32_t index, HtmlElement* option);
  DomResult<void> Add(HtmlElement& element, Position before);
  void Remove(int32_t index);
  int32_t SelectedIndex() const;
  void SetSelectedIndex(int32_t index);
};

dom::HtmlCollection& ElementsOfFieldSet(dom::Element& fieldset);
dom::HtmlCollection& OptionsOfDataList(dom::Element& list);

}  // namespace bulkhead::html
