// `element.style`, which reads and rewrites the style attribute.
#include <algorithm>

#include "renderer_process/css/cssom/specified_value.h"
#include "renderer_process/css/cssom/style_declaration.h"
#include "renderer_process/css/element_style.h"
#include "renderer_process/css/style_engine.h"
#include "renderer_process/css/text_cache.h"

namespace bulkhead::css {
namespace {

class InlineStyleDeclaration final : public StyleDeclaration {
 public:
  explicit InlineStyleDeclaration(dom::Element& element) : element_(&element) {}

  void Trace(Visitor* visitor) const override {
    StyleDeclaration::Trace(visitor);
    visitor->Trace(element_);
  }

  DomString CssText() override { return DomString::FromUtf8(SerializeDeclarations(Declarations())); }

  DomResult<void> SetCssText(DomStringView text) override {
    Store(DeclarationBlock::FromAttribute(text.ToUtf8(), Texts().DocumentContext()));
    return {};
  }

  uint32_t Length() override { return static_cast<uint32_t>(Declarations().size()); }

  DomString Item(uint32_t index) override {
    return index < Length() ? DomString::FromUtf8(NameOfDeclaration(Declarations()[index])) : DomString();
  }

  DomString GetPropertyValue(DomStringView name) override {
    if (const Property* property = FindProperty(name.ToUtf8())) return Get(property->id);
    const Declaration* custom = FindDeclaration(Declarations(), kCustomProperty, Atom(name));
    return custom ? DomString::FromUtf8(SerializeValue(*custom)) : DomString();
  }

  DomString GetPropertyPriority(DomStringView name) override {
    const Selection selection(name.ToUtf8());
    const auto important = std::ranges::count_if(Declarations(), [&](const Declaration& declaration) {
      return declaration.important && selection(declaration);
    });
    return important == (selection.property ? std::ssize(selection.property->longhands) : 1) ? "important"
                                                                                             : DomString();
  }

  // https://drafts.csswg.org/cssom/#dom-cssstyledeclaration-setproperty
  DomResult<void> SetProperty(DomStringView name, DomStringView value, std::optional<DomString> priority) override {
    const bool important = priority && !priority->empty();
    if (!important || value.empty() || EqualsIgnoringAsciiCase(*priority, DomStringView("important"))) {
      Assign(name.ToUtf8(), value, important);
    }
    return {};
  }

  DomResult<DomString> RemoveProperty(DomStringView name) override {
    DomString value = GetPropertyValue(name);
    Assign(name.ToUtf8(), {}, false);
    return value;
  }

  DomString Get(PropertyId id) override {
    if (PropertyOf(id).shorthand) return DomString::FromUtf8(SerializeShorthand(Declarations(), PropertyOf(id)));
    const Declaration* declaration = FindDeclaration(Declarations(), id);
    return declaration ? DomString::FromUtf8(SerializeValue(*declaration)) : DomString();
  }

  DomResult<void> Set(PropertyId id, DomStringView value) override {
    Assign(PropertyOf(id).name, value, false);
    return {};
  }

 private:
  // Picks the declarations that a name stands for.
  struct Selection {
    explicit Selection(std::string_view name) : property(FindProperty(name)) {
      if (IsCustomPropertyName(name)) custom_name = Atom::FromUtf8(name);
    }
    bool operator()(const Declaration& declaration) const {
      if (property) return std::ranges::contains(property->longhands, declaration.property);
      return declaration.property == kCustomProperty && declaration.custom_name == custom_name;
    }

    const Property* property;
    Atom custom_name;
  };

  TextCache& Texts() const { return StyleEngine::From(element_->NodeDocument()).Texts(); }

  std::span<const Declaration> Declarations() const {
    const DeclarationBlock* block = StyleAttributeOf(*element_);
    return block ? block->Declarations() : std::span<const Declaration>();
  }

  // An empty value removes the property, and an invalid one changes nothing.
  void Assign(std::string_view name, DomStringView value, bool important) {
    std::vector<Declaration> declarations;
    declarations.reserve(Length() + 1);
    declarations.append_range(Declarations());
    if (value.empty()) {
      if (std::erase_if(declarations, Selection(name)) == 0) return;
    } else {
      const SourcePtr source = MakeRef<StyleSource>(value.ToUtf8(), Texts().DocumentContext());
      std::vector<Declaration> parsed;
      if (!ParseDeclaration(name, source->tokens.Stream(), important, source, parsed)) return;
      for (Declaration& declaration : parsed) {
        const Declaration* old = FindDeclaration(declarations, declaration.property, declaration.custom_name);
        (old ? declarations[old - declarations.data()] : declarations.emplace_back()) = std::move(declaration);
      }
    }
    Store(MakeRef<DeclarationBlock>(std::move(declarations)));
  }

  // https://drafts.csswg.org/cssom/#update-style-attribute-for
  void Store(const BlockPtr& block) {
    const DomString text = DomString::FromUtf8(SerializeDeclarations(block->Declarations()));
    const DomString* old_text = element_->FindAttribute("style"_name);
    if (old_text && *old_text == text) return;
    ElementStyle& data = ElementStyle::Ensure(*element_);
    data.attribute_text = text;
    data.attribute_block = block;
    data.attribute_block_is_own = true;
    element_->SetAttributeValue("style"_name, text);
  }

  Member<dom::Element> element_;
};

}  // namespace

StyleDeclaration& InlineStyle(dom::Element& element) {
  ElementStyle& data = ElementStyle::Ensure(element);
  if (!data.inline_declaration) data.inline_declaration = Make<InlineStyleDeclaration>(element);
  return *data.inline_declaration;
}

}  // namespace bulkhead::css
