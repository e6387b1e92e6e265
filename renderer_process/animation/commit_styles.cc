#include "renderer_process/animation/commit_styles.h"

#include "renderer_process/css/cssom/resolved_value.h"
#include "renderer_process/css/cssom/style_declaration.h"
#include "renderer_process/css/style_engine.h"

namespace bulkhead::animation {

DomResult<void> CommitStyles(Animation& animation) {
  KeyframeEffect* effect = animation.Effect();
  dom::Element* target = effect ? effect->Target() : nullptr;
  if (!target) return {};
  if (effect->Pseudo() != css::PseudoElement::kNone) {
    return std::unexpected(DomError(DomError::kNoModificationAllowed, "A pseudo-element has no style attribute."));
  }
  css::StyleEngine::From(target->NodeDocument()).UpdateStyle();
  const css::StylePtr style = css::StyleOf(*target);
  if (!style || style->display == css::Display::kNone) {
    return std::unexpected(DomError(DomError::kInvalidState, "The target is not being rendered."));
  }
  const PropertySet properties = effect->Properties();
  for (const css::Property& property : css::Properties().first(css::Longhands().size())) {
    if (!properties[css::IndexOf(property.id)]) continue;
    // Only layout knows what the percentages in a transform come to.
    const std::string text = property.name == "transform"
                                 ? css::ResolvedValue(*target, css::PseudoElement::kNone, property)
                                 : property.Physical().serialize(*style);
    if (DomResult<void> set = css::InlineStyle(*target).Set(property.id, DomString::FromUtf8(text)); !set) return set;
  }
  return {};
}

}  // namespace bulkhead::animation
