#pragma once

#include <array>

#include "renderer_process/css/cascade/matched_rules.h"
#include "renderer_process/css/computed_style.h"
#include "renderer_process/css/cssom/style_declaration.h"
#include "renderer_process/css/selectors/selector_key.h"
#include "renderer_process/dom/element.h"

namespace bulkhead::css {

// The styles of an element and of the pseudo-elements that it generates. Many elements share one.
struct StyleSet : RefCounted<StyleSet> {
  const ComputedStyle& Own() const { return *styles[0]; }

  std::array<StylePtr, kPseudoElementCount> styles;  // By PseudoElement.
};
using StyleSetPtr = RefPtr<const StyleSet>;

// What style keeps on an element.
struct ElementStyle final : dom::ElementStyleData {
  static ElementStyle* Find(const dom::Element& element) { return static_cast<ElementStyle*>(element.StyleData()); }
  static ElementStyle& Ensure(dom::Element& element) {
    if (!Find(element)) element.SetStyleData(std::make_unique<ElementStyle>());
    return *Find(element);
  }
  // Null unless the element is rendered, or has `display: none` itself.
  static const StyleSet* StylesOf(const dom::Element& element) {
    return Find(element) ? Find(element)->styles.Get() : nullptr;
  }

  // The next update gives it styles anew, if it is rendered. This asks for no frame.
  static void FlagForAnimation(dom::Element& element);

  void Trace(Visitor* visitor) const override { visitor->Trace(inline_declaration); }
  DomString SerializeInlineStyle() override;

  MatchPtr matched;
  StyleSetPtr styles;
  KeyMask descendants_to_rematch = 0;
  bool needs_animating = false;
  std::optional<SizeF> container_size;

  // The style attribute as it was last parsed, and `element.style`.
  DomString attribute_text;
  BlockPtr attribute_block;
  bool attribute_block_is_own = false;  // Script built it, and it has not been through the document's cache.
  Member<StyleDeclaration> inline_declaration;
};

// The element's style attribute, parsed. Null if it has none.
const DeclarationBlock* StyleAttributeOf(dom::Element& element);

// The same, as the block that other elements with that text have, so that they can share a style.
const DeclarationBlock* SharedStyleAttributeOf(dom::Element& element);

// Drops the computed styles of `root`'s descendants.
void ForgetDescendantStyles(dom::Element& root);

}  // namespace bulkhead::css
