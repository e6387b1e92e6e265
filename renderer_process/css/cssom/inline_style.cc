#include "renderer_process/css/cssom/mutable_declaration.h"
#include "renderer_process/css/cssom/specified_value.h"
#include "renderer_process/css/element_style.h"
#include "renderer_process/css/style_engine.h"
#include "renderer_process/css/text_cache.h"
#include "renderer_process/dom/custom_elements/reaction_scope.h"

namespace bulkhead::css {
namespace {

// `element.style`, which reads and rewrites the style attribute.
class InlineStyleDeclaration final : public MutableDeclaration {
 public:
  explicit InlineStyleDeclaration(dom::Element& element) : element_(&element) {}

  void Trace(Visitor* visitor) const override {
    MutableDeclaration::Trace(visitor);
    visitor->Trace(element_);
  }

 private:
  const DeclarationBlock* Block() const override { return StyleAttributeOf(*element_); }
  ParserContext Context() const override {
    return StyleEngine::From(element_->NodeDocument()).Texts().DocumentContext();
  }

  DomResult<void> Store(const BlockPtr& block) override {
    ElementStyle& data = ElementStyle::Ensure(*element_);
    if (element_->LetStyleAttributeGoStale()) {
      data.attribute_block = block;
      data.attribute_block_is_own = true;
      return {};
    }
    const DomString text = DomString::FromUtf8(SerializeDeclarations(block->Declarations()));
    const DomString* old_text = element_->FindAttribute("style"_name);
    if (old_text && *old_text == text) return {};
    data.attribute_text = text;
    data.attribute_block = block;
    data.attribute_block_is_own = true;
    const dom::ReactionScope reactions;
    element_->SetAttributeValue("style"_name, text);
    return {};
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
