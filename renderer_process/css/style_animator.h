#pragma once

#include "renderer_process/css/element_style.h"
#include "renderer_process/dom/document.h"

namespace bulkhead::css {

class StyleResolver;

// Style's way up to the animations, which lay their values over what the cascade gives.
// https://drafts.csswg.org/css-cascade-5/#cascade-origin
class StyleAnimator : public ScriptObject {
 public:
  // Null if the document has none.
  static StyleAnimator* Of(const dom::Document& document) {
    return static_cast<StyleAnimator*>(document.Part(dom::DocumentSlot::kAnimations));
  }

  // Calls ElementStyle::FlagForAnimation() for each element whose animations have moved on.
  virtual void WillUpdateStyle() = 0;
  // Starts and ends the transitions and animations that `cascaded` asks for, and gives the styles with their values in.
  // The element's ElementStyle has its new rules, and still its old styles. `parent` is null for the root.
  virtual StyleSetPtr Animate(dom::Element& element, StyleSetPtr cascaded, const ComputedStyle* parent,
                              const StyleResolver& resolver) = 0;
};

}  // namespace bulkhead::css
