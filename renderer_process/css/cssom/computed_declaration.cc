// https://drafts.csswg.org/cssom/#dom-window-getcomputedstyle
#include <algorithm>

#include "renderer_process/css/cssom/resolved_value.h"
#include "renderer_process/css/cssom/style_declaration.h"
#include "renderer_process/css/style_engine.h"
#include "renderer_process/css/text_cache.h"

namespace bulkhead::css {
namespace {

// The names that a computed style lists, in alphabetical order.
std::span<const std::string_view> ComputedPropertyNames() {
  static const std::vector<std::string_view> names = [] {
    std::vector<std::string_view> list;
    for (const Property& property : Properties()) {
      if (!property.shorthand) list.push_back(property.name);
    }
    // Prefixed names come last.
    std::ranges::sort(list, {}, [](std::string_view name) { return std::pair(name.starts_with('-'), name); });
    return list;
  }();
  return names;
}

class ComputedDeclaration final : public StyleDeclaration {
 public:
  // `pseudo` is absent for a selector that names no pseudo-element of ours.
  ComputedDeclaration(dom::Element& element, std::optional<PseudoElement> pseudo)
      : element_(&element), pseudo_(pseudo) {}

  void Trace(Visitor* visitor) const override {
    StyleDeclaration::Trace(visitor);
    visitor->Trace(element_);
  }

  DomString CssText() override { return {}; }
  DomString GetPropertyPriority(DomStringView) override { return {}; }

  uint32_t Length() override {
    return pseudo_ && element_->IsConnected() ? ComputedPropertyNames().size() + CustomNames().size() : 0;
  }

  DomString Item(uint32_t index) override {
    if (index >= Length()) return {};
    const std::span<const std::string_view> names = ComputedPropertyNames();
    return index < names.size() ? DomString::FromLatin1(names[index])
                                : DomString(custom_names_[index - names.size()].View());
  }

  DomString GetPropertyValue(DomStringView name) override {
    if (const Property* property = FindProperty(name.ToUtf8())) return Get(property->id);
    if (!pseudo_) return {};
    const StylePtr style = StyleEngine::From(element_->NodeDocument()).ComputedStyleOf(*element_, *pseudo_);
    const std::string* text = style ? style->custom_properties.Find(Atom(name)) : nullptr;
    return text ? DomString::FromUtf8(*text) : DomString();
  }

  DomString Get(PropertyId id) override {
    return pseudo_ ? DomString::FromUtf8(ResolvedValue(*element_, *pseudo_, PropertyOf(id))) : DomString();
  }

  DomResult<void> SetCssText(DomStringView) override { return ReadOnly(); }
  DomResult<void> SetProperty(DomStringView, DomStringView, std::optional<DomString>) override { return ReadOnly(); }
  DomResult<DomString> RemoveProperty(DomStringView) override { return ReadOnly(); }
  DomResult<void> Set(PropertyId, DomStringView) override { return ReadOnly(); }

 private:
  static std::unexpected<DomError> ReadOnly() {
    return Fail(DomError::kNoModificationAllowed, "These styles are computed, and therefore read-only.");
  }

  const std::vector<Atom>& CustomNames() {
    StylePtr style = StyleEngine::From(element_->NodeDocument()).ComputedStyleOf(*element_, *pseudo_);
    const CustomProperties now = style ? style->custom_properties : CustomProperties();
    if (now != listed_) custom_names_ = (listed_ = now).Names();
    return custom_names_;
  }

  CustomProperties listed_;
  std::vector<Atom> custom_names_;  // Those of `listed_`.
  Member<dom::Element> element_;
  std::optional<PseudoElement> pseudo_;
};

std::optional<PseudoElement> PseudoElementNamed(const dom::Element& element, DomStringView text) {
  // Without a colon the argument is ignored.
  if (!text.StartsWith(":")) return PseudoElement::kNone;
  if (IsAsciiWhitespace(text[text.size() - 1])) return std::nullopt;
  const SelectorListPtr list = StyleEngine::From(element.NodeDocument()).Texts().Selectors(text);
  if (!list || list->size() != 1) return std::nullopt;
  const ComplexSelector& selector = list->front();
  if (selector.parts.size() != 1 || selector.pseudo == PseudoElement::kNone) return std::nullopt;
  return selector.pseudo;
}

}  // namespace

StyleDeclaration& GetComputedStyle(dom::Element& element, std::optional<Nullable<DomString>> pseudo) {
  const DomStringView text = pseudo && pseudo->has_value() ? (*pseudo)->View() : DomStringView();
  return *Make<ComputedDeclaration>(element, PseudoElementNamed(element, text));
}

}  // namespace bulkhead::css
