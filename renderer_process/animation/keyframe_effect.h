#pragma once

#include <bitset>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "renderer_process/animation/keyframes.h"
#include "renderer_process/css/computed_style.h"
#include "renderer_process/dom/element.h"
#include "renderer_process/platform/animation_timing.h"

namespace bulkhead::animation {

class Animation;

using PropertySet = std::bitset<css::kCascadeSlots>;  // By longhand.

// Whether transitions and keyframes may change it.
bool IsAnimatable(const css::Longhand& longhand);

// One longhand's way through an effect. A keyframe's value is that of a whole style, or with none, whatever lies under
// the effect.
struct Track {
  const css::Longhand& Longhand() const { return css::Longhands()[property]; }

  size_t property;
  std::vector<Keyframe<css::StylePtr>> keyframes;
};

// https://drafts.csswg.org/web-animations-1/#dictdef-optionaleffecttiming
struct TimingChanges {
  std::optional<double> delay;
  std::optional<double> end_delay;
  std::optional<double> iteration_start;
  std::optional<double> iterations;
  std::optional<std::variant<double, std::string>> duration;
  std::optional<FillMode> fill;
  std::optional<PlaybackDirection> direction;
  std::optional<std::string> easing;
};

// https://drafts.csswg.org/web-animations-1/#keyframe-effects
class KeyframeEffect final : public ScriptObject {
 public:
  // Gives the style that the target would have with these declarations on top of its own.
  using KeyframeResolver = std::function<css::StylePtr(const css::BlockPtr&)>;

  KeyframeEffect(dom::Element* target, css::PseudoElement pseudo) : target_(target), pseudo_(pseudo) {}

  std::string_view InterfaceName() const override { return "KeyframeEffect"; }
  void Trace(Visitor* visitor) const override;

  dom::Element* Target() const { return target_; }
  css::PseudoElement Pseudo() const { return pseudo_; }
  // Such as "::before". Empty for the element itself.
  std::string_view PseudoName() const;
  static std::optional<css::PseudoElement> ParsePseudoName(std::string_view name);

  Animation* GetAnimation() const { return animation_; }
  void SetAnimation(Animation* animation);

  const AnimationTiming& Timing() const { return timing_; }
  bool HasAutoDuration() const { return has_auto_duration_; }
  void SetTiming(const AnimationTiming& timing);
  DomResult<void> UpdateTiming(const TimingChanges& changes);
  // Script has changed the timing, so style sheets no longer do.
  bool HasScriptTiming() const { return has_script_timing_; }
  TimingSample Sample() const;

  // `easing` is for the keyframes that have none.
  void SetRules(KeyframeRules rules, Easing easing = {});
  DomResult<void> SetKeyframes(std::vector<ScriptKeyframe> keyframes);
  std::vector<ScriptKeyframe> GetKeyframes() const;
  // For a transition, whose values are computed already.
  void SetTrack(Track track) { tracks_ = {std::move(track)}; }

  // Computes the keyframes' values, unless it has for this very style.
  void Resolve(const css::StylePtr& cascaded, const KeyframeResolver& resolve);
  const std::vector<Track>& Tracks() const { return tracks_; }
  PropertySet Properties() const;
  // Gives `style` this effect's present values. `box` is what percentages in transforms refer to.
  void ApplyTo(css::ComputedStyle& style, SizeF box) const;

 private:
  void Changed();

  Member<dom::Element> target_;
  const css::PseudoElement pseudo_;
  Member<Animation> animation_;
  AnimationTiming timing_;
  bool has_auto_duration_ = true;
  bool has_script_timing_ = false;
  std::optional<KeyframeRules> rules_;
  Easing default_easing_;
  std::optional<std::vector<ScriptKeyframe>> as_given_;
  css::StylePtr resolved_for_;
  std::vector<Track> tracks_;
};

}  // namespace bulkhead::animation
