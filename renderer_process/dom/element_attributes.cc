// An element's attribute list. https://dom.spec.whatwg.org/#concept-element-attribute
#include <algorithm>
#include <memory>
#include <unordered_map>
#include <utility>

#include "renderer_process/dom/custom_elements/reactions.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/element.h"
#include "renderer_process/dom/node_rare_data.h"
#include "renderer_process/dom/slot_assignment.h"

namespace bulkhead::dom {

namespace {

const std::unordered_map<Atom, size_t>& PlacesOfAttributes(Element& element) {
  auto& places = element.EnsureRareData().attribute_places;
  if (places) return *places;
  places = std::make_unique<std::unordered_map<Atom, size_t>>();
  for (size_t index = 0; const Attribute& attribute : element.Attributes())
    places->try_emplace(attribute.name, index++);
  return *places;
}

}  // namespace

DomString Element::AttributeValue(const Atom& name) const {
  const DomString* value = FindAttribute(name);
  return value ? *value : DomString();
}

void Element::SetAttributeValue(const Atom& name, DomString value) {
  const std::optional<size_t> index = IndexOfAttribute(Atom(), name);
  index ? ChangeAttribute(*index, std::move(value)) : AppendAttribute({name, std::move(value)});
}

void Element::RemoveAttributeValue(const Atom& name) { RemoveAttributeNs({}, name); }

void Element::SetBooleanAttribute(const Atom& name, bool present) {
  present ? SetAttributeValue(name, {}) : RemoveAttributeValue(name);
}

void Element::TakeAttributes(std::span<Attribute> attributes) {
  attributes_.Reserve(attributes.size());
  for (Attribute& attribute : attributes) {
    if (attribute.name == "is"_name && IsHtml()) EnsureCustomData(*this).is_value = Atom(attribute.value);
    if (IsCustom()) EnqueueAttributeChanged(*this, attribute, nullptr, &attribute.value);
    attributes_.Append(std::move(attribute));
  }
  DidGainAttributes();
}

bool Element::HasSameAttributes(const Element& other) const {
  return Attributes().size() == other.Attributes().size() &&
         std::ranges::all_of(Attributes(), [&](const Attribute& attribute) {
           const std::optional<size_t> index = other.IndexOfAttribute(attribute.namespace_uri, attribute.LocalName());
           return index && other.Attributes()[*index].value == attribute.value;
         });
}

bool Element::LetStyleAttributeGoStale() {
  if (IsCustom() || NodeDocument().MayHaveMutationObservers() || !(style_stale_ || Has("style"_name))) return false;
  style_stale_ = true;
  if (IsConnected()) {
    for (DocumentObserver* observer : NodeDocument().Observers()) observer->InlineStyleChanged(*this);
  }
  return true;
}

void Element::UpdateStyleAttribute() const {
  style_stale_ = false;
  if (const std::optional<size_t> index = IndexOfAttribute(Atom(), "style"_name))
    attributes_.Items()[*index].value = style_data_->SerializeInlineStyle();
}

std::vector<Atom> Element::GetAttributeNames() const {
  std::vector<Atom> names;
  for (const Attribute& attribute : Attributes()) names.push_back(attribute.name);
  return names;
}

Nullable<DomString> Element::GetAttribute(Atom qualified_name) const {
  return IndexOfAttribute(qualified_name).transform([this](size_t index) { return Attributes()[index].value; });
}

Nullable<DomString> Element::GetAttributeNs(Nullable<Atom> namespace_uri, Atom local_name) const {
  return IndexOfAttribute(std::move(namespace_uri).value_or(Atom()), local_name).transform([this](size_t index) {
    return Attributes()[index].value;
  });
}

bool Element::HasAttribute(Atom qualified_name) const { return IndexOfAttribute(qualified_name).has_value(); }

bool Element::HasAttributeNs(Nullable<Atom> namespace_uri, Atom local_name) const {
  return IndexOfAttribute(std::move(namespace_uri).value_or(Atom()), local_name).has_value();
}

DomResult<void> Element::SetAttribute(Atom qualified_name, DomString value) {
  if (!IsValidAttributeLocalName(qualified_name.View())) return InvalidName(qualified_name);
  Atom name = AdjustNameCase(qualified_name);
  const std::optional<size_t> index = IndexOfExactName(name);
  index ? ChangeAttribute(*index, std::move(value)) : AppendAttribute({std::move(name), std::move(value)});
  return {};
}

DomResult<void> Element::SetAttributeNs(const Nullable<Atom>& namespace_uri, Atom qualified_name, DomString value) {
  return ValidateAndExtract(namespace_uri, qualified_name, NameKind::kAttribute)
      .transform([&](const dom::QualifiedName& name) {
        const std::optional<size_t> index = IndexOfAttribute(name.namespace_uri, name.local_name);
        index ? ChangeAttribute(*index, value) : AppendAttribute({qualified_name, value, name.namespace_uri});
      });
}

void Element::RemoveAttribute(Atom qualified_name) {
  if (const std::optional<size_t> index = IndexOfAttribute(qualified_name)) EraseAttribute(*index);
}

void Element::RemoveAttributeNs(Nullable<Atom> namespace_uri, Atom local_name) {
  const std::optional<size_t> index = IndexOfAttribute(std::move(namespace_uri).value_or(Atom()), local_name);
  if (index) EraseAttribute(*index);
}

DomResult<bool> Element::ToggleAttribute(Atom qualified_name, std::optional<bool> force) {
  if (!IsValidAttributeLocalName(qualified_name.View())) return InvalidName(qualified_name);
  const std::optional<size_t> index = IndexOfAttribute(qualified_name);
  const bool wanted = force.value_or(!index);
  if (wanted && !index) AppendAttribute({AdjustNameCase(qualified_name), {}});
  if (!wanted && index) EraseAttribute(*index);
  return wanted;
}

Atom Element::AdjustNameCase(const Atom& qualified_name) const {
  return IsHtml() && NodeDocument().IsHtmlDocument() ? qualified_name.ToAsciiLower() : qualified_name;
}

std::optional<size_t> Element::IndexOfExactName(const Atom& qualified_name) const {
  const std::span<const Attribute> attributes = Attributes();
  if (constexpr size_t kManyAttributes = 64; attributes.size() > kManyAttributes) [[unlikely]] {
    const auto& places = PlacesOfAttributes(const_cast<Element&>(*this));
    const auto place = places.find(qualified_name);
    if (place == places.end()) return std::nullopt;
    if (place->second < attributes.size() && attributes[place->second].name == qualified_name) return place->second;
  }
  const auto found = std::ranges::find(attributes, qualified_name, &Attribute::name);
  return found == attributes.end() ? std::nullopt : std::optional<size_t>(found - attributes.begin());
}

std::optional<size_t> Element::IndexOfAttribute(const Atom& qualified_name) const {
  return HasAttributes() ? IndexOfExactName(AdjustNameCase(qualified_name)) : std::nullopt;
}

std::optional<size_t> Element::IndexOfAttribute(const Atom& namespace_uri, const Atom& local_name) const {
  const std::span<const Attribute> attributes = Attributes();
  for (size_t index = 0; index < attributes.size(); ++index) {
    const Attribute& attribute = attributes[index];
    if (attribute.namespace_uri != namespace_uri) continue;
    if (namespace_uri.empty() ? attribute.name == local_name : attribute.LocalName() == local_name) return index;
  }
  return std::nullopt;
}

// Each of these three reports a copy, as a step that hears of the change may alter the list.
void Element::AppendAttribute(Attribute attribute) {
  const Attribute added = attribute;
  if (RareData() && RareData()->attribute_places)
    RareData()->attribute_places->try_emplace(added.name, Attributes().size());
  attributes_.Append(std::move(attribute));
  DidChangeAttribute(added, nullptr, &added.value);
}

void Element::ChangeAttribute(size_t index, DomString value) {
  const DomString old_value = std::exchange(attributes_.Items()[index].value, std::move(value));
  const Attribute attribute = Attributes()[index];
  DidChangeAttribute(attribute, &old_value, &attribute.value);
}

void Element::EraseAttribute(size_t index) {
  const Attribute attribute = Attributes()[index];
  if (RareData() && RareData()->attribute_map) RareData()->attribute_map->Release(attribute);
  attributes_.Erase(index);
  DidChangeAttribute(attribute, &attribute.value, nullptr);
}

// https://dom.spec.whatwg.org/#handle-attribute-changes
void Element::DidChangeAttribute(const Attribute& attribute, const DomString* old_value, const DomString* value) {
  Document& document = NodeDocument();
  if (document.MayHaveMutationObservers()) MutationObserver::QueueAttribute(*this, attribute, old_value);
  if (RareData())
    std::erase_if(RareData()->element_references, [&](const auto& entry) { return entry.first == attribute.name; });
  if (IsCustom()) EnqueueAttributeChanged(*this, attribute, old_value, value);
  if (document.MayHaveShadowTrees()) SlotAssignment::DidChangeAttribute(*this, attribute.name, old_value);
  if (attribute.namespace_uri.empty()) UpdateIdAndClasses(attribute.name, value);
  document.DidChangeAttribute(*this, attribute.name);
  if (IsConnected()) {
    for (DocumentObserver* observer : document.Observers()) {
      observer->AttributeChanged(*this, attribute.name, old_value, value);
    }
  }
  if (attribute.namespace_uri.empty()) AttributeChanged(attribute.name, old_value, value);
}

// Nothing can be watching a new element, so only the element itself is told.
void Element::DidGainAttributes() {
  for (const Attribute& attribute : Attributes()) {
    if (!attribute.namespace_uri.empty()) continue;
    UpdateIdAndClasses(attribute.name, &attribute.value);
    AttributeChanged(attribute.name, nullptr, &attribute.value);
  }
}

void Element::UpdateIdAndClasses(const Atom& name, const DomString* value) {
  if (name == "class"_name) classes_stale_ = true;
  if (name != "id"_name) return;
  ElementMap& ids = NodeDocument().ids_;
  if (IsInDocumentTree() && !id_.empty()) ids.Remove(id_, *this);
  id_ = value ? Atom(*value) : Atom();
  if (IsInDocumentTree() && !id_.empty()) ids.Add(id_, *this);
}

}  // namespace bulkhead::dom
