// The animations that style sheets start: https://drafts.csswg.org/css-animations-2/ and
// https://drafts.csswg.org/css-transitions-2/
#pragma once

#include <memory>
#include <vector>

#include "renderer_process/animation/animation.h"

namespace bulkhead::animation {

// A CSSAnimation or a CSSTransition. Besides an animation's own events, it fires some at its element.
class StyleAnimation final : public Animation {
 public:
  StyleAnimation(AnimationEngine& engine, KeyframeEffect& effect, Origin origin, Atom name);

  std::string_view InterfaceName() const override { return IsTransition() ? "CSSTransition" : "CSSAnimation"; }
  void Trace(Visitor* visitor) const override;

  bool IsTransition() const { return GetOrigin() == Origin::kTransition; }
  // Of the keyframes, or of the property.
  const Atom& Name() const { return name_; }
  KeyframeEffect& OwnEffect() const { return *own_effect_; }

  void Tick() override;
  std::optional<double> TimeToNextEvent() const override;

  // What an animation's style last said. Only a change of that undoes what script has done.
  std::shared_ptr<const KeyframeRules> keyframes;
  Easing easing;
  bool is_paused_by_style = false;
  // A transition that is sent back takes only as long as it had come.
  // https://drafts.csswg.org/css-transitions-1/#reversing
  css::StylePtr reversing_start;
  double shortening = 1;

 private:
  void WillCancel() override;
  void QueueCssEvent(std::string_view what, double elapsed);

  Member<KeyframeEffect> own_effect_;
  const Atom name_;
  TimingSample reported_;
};

using StyleAnimations = std::vector<Member<StyleAnimation>>;

// An element or pseudo-element that has just been given a style.
struct StyleChange {
  AnimationEngine& engine;
  dom::Element& element;
  css::PseudoElement pseudo;
  // From the cascade alone. Each is null if it was, or is, not rendered.
  const css::ComputedStyle* before;
  const css::ComputedStyle* after;
  SizeF box;
};

// https://drafts.csswg.org/css-animations-1/#animations
void UpdateCssAnimations(const StyleChange& change, StyleAnimations& animations);
// `inherited` are the properties whose change only follows an ancestor's animation.
// https://drafts.csswg.org/css-transitions-1/#starting
void UpdateTransitions(const StyleChange& change, const PropertySet& inherited, StyleAnimations& transitions);

}  // namespace bulkhead::animation
