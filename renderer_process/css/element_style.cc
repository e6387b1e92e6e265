#include "renderer_process/css/element_style.h"

#include <algorithm>

#include "renderer_process/css/cssom/specified_value.h"
#include "renderer_process/css/style_engine.h"
#include "renderer_process/css/style_flags.h"
#include "renderer_process/css/text_cache.h"
#include "renderer_process/dom/content_security.h"
#include "renderer_process/dom/flat_tree.h"

namespace bulkhead::css {

const ComputedStyle* StyleOf(const dom::Element& element, PseudoElement pseudo) {
  const StyleSet* set = ElementStyle::StylesOf(element);
  return set ? set->styles[static_cast<size_t>(pseudo)].Get() : nullptr;
}

void ElementStyle::FlagForAnimation(dom::Element& element) {
  if (!StylesOf(element) || !element.IsConnected()) return;
  Find(element)->needs_animating = true;
  // The walk stops at any element with this flag, and then looks at no child that lacks one.
  for (dom::Node* at = &element; at && !HasStyleFlag(*at, kChildNeedsUpdate); at = dom::flat_tree::Parent(*at)) {
    AddStyleFlag(*at, kChildNeedsUpdate);
  }
}

DomString ElementStyle::SerializeInlineStyle() {
  attribute_text = DomString::FromUtf8(SerializeDeclarations(attribute_block->Declarations()));
  return attribute_text;
}

const DeclarationBlock* StyleAttributeOf(dom::Element& element) {
  if (element.IsStyleAttributeStale()) return ElementStyle::Find(element)->attribute_block.Get();
  const DomString* text = element.FindAttribute("style"_name);
  if (!text || text->empty()) return nullptr;
  ElementStyle& data = ElementStyle::Ensure(element);
  if (data.attribute_text.Identity() != text->Identity()) {
    data.attribute_text = *text;
    data.attribute_block_is_own = false;
    data.attribute_block = nullptr;
    // What script sets through `element.style` never comes this way, and so no policy forbids it.
    if (dom::AllowsInlineAttribute(element, "style-src-attr", *text))
      data.attribute_block = StyleEngine::From(element.NodeDocument()).Texts().StyleAttribute(*text);
  }
  return data.attribute_block.Get();
}

const DeclarationBlock* SharedStyleAttributeOf(dom::Element& element) {
  // Blocks are shared by their text, which finding the attribute brings up to date.
  const DeclarationBlock* block = element.Has("style"_name) ? StyleAttributeOf(element) : nullptr;
  if (!block) return nullptr;
  ElementStyle& data = *ElementStyle::Find(element);
  // What is left of a shorthand with var() has no text, so such a block is not the same as others with its text.
  const auto lacks_text = [](const Declaration& declaration) { return declaration.pending_shorthand.has_value(); };
  if (std::exchange(data.attribute_block_is_own, false) && std::ranges::none_of(block->Declarations(), lacks_text)) {
    data.attribute_block = StyleEngine::From(element.NodeDocument()).Texts().StyleAttribute(data.attribute_text, block);
  }
  return data.attribute_block.Get();
}

void ForgetDescendantStyles(dom::Element& root) {
  for (dom::Node* node = dom::flat_tree::FirstChild(root); node;) {
    auto* element = dom::As<dom::Element>(node);
    if (!element || !ElementStyle::StylesOf(*element)) {
      node = dom::flat_tree::NextSkippingChildren(*node, &root);
      continue;
    }
    ElementStyle::Find(*element)->styles = nullptr;
    ElementStyle::Find(*element)->matched = nullptr;
    node = dom::flat_tree::Next(*node, &root);
  }
}

}  // namespace bulkhead::css
