#include "renderer_process/animation/keyframe_effect.h"

#include <algorithm>
#include <cmath>

#include "renderer_process/animation/animation.h"
#include "renderer_process/css/properties/keyword_names.h"
#include "renderer_process/css/style/interpolation.h"
#include "renderer_process/css/style_engine.h"
#include "renderer_process/css/text_cache.h"

namespace bulkhead::animation {
namespace {

constexpr std::string_view kPseudoNames =
    "element ::before|:before ::after|:after ::marker ::placeholder ::backdrop ::file-selector-button";

void MixInto(css::ComputedStyle& style, const css::Longhand& longhand, const css::ComputedStyle& from,
             const css::ComputedStyle& to, css::Mixing how) {
  // https://drafts.csswg.org/web-animations-1/#discrete
  if (!longhand.mix || !longhand.mix(from, to, how, style)) return longhand.copy(how.share < 0.5 ? from : to, style);
  if (longhand.name == "font-size") style.font_size_in_mediums = style.font_size_keyword = 0;
  if ((how.share >= 0 && how.share <= 1) || longhand.name == "transform") return;
  // Easing that overshoots may have left the property's range, which only its grammar knows.
  const auto is_in_range = [&] {
    const css::TokenList text(longhand.serialize(style));
    css::TokenStream stream = text.Stream();
    css::ValueContext context;
    return longhand.consume(stream, context, &style) && stream.AtEnd();
  };
  if (is_in_range()) return;
  how.is_non_negative = true;
  if (!longhand.mix(from, to, how, style) || !is_in_range()) longhand.copy(how.share < 0 ? from : to, style);
}

}  // namespace

bool IsAnimatable(const css::Longhand& longhand) {
  const std::string_view name = longhand.name;
  return !name.starts_with("animation") && !name.starts_with("transition") && name != "display" &&
         name != "direction" && name != "writing-mode" && name != "text-orientation" && name != "unicode-bidi" &&
         name != "will-change" && !name.starts_with("contain");
}

void KeyframeEffect::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(target_);
  visitor->Trace(animation_);
}

std::string_view KeyframeEffect::PseudoName() const {
  return pseudo_ == css::PseudoElement::kNone ? "" : css::NameAt(kPseudoNames, std::to_underlying(pseudo_));
}

std::optional<css::PseudoElement> KeyframeEffect::ParsePseudoName(std::string_view name) {
  const size_t index = css::IndexOfName(kPseudoNames, name).value_or(0);
  return index == 0 ? std::nullopt : std::optional(static_cast<css::PseudoElement>(index));
}

void KeyframeEffect::SetAnimation(Animation* animation) { animation_ = animation; }

void KeyframeEffect::Changed() {
  if (animation_) animation_->EffectChanged();
}

void KeyframeEffect::SetTiming(const AnimationTiming& timing) {
  has_auto_duration_ = false;
  if (std::exchange(timing_, timing) != timing) Changed();
}

// https://drafts.csswg.org/web-animations-1/#update-the-timing-properties-of-an-animation-effect
DomResult<void> KeyframeEffect::UpdateTiming(const TimingChanges& changes) {
  const auto refuse = [](std::string_view message) { return std::unexpected(DomError(DomError::kTypeError, message)); };
  AnimationTiming timing = {changes.delay.value_or(timing_.delay),
                            changes.end_delay.value_or(timing_.end_delay),
                            changes.iteration_start.value_or(timing_.iteration_start),
                            changes.iterations.value_or(timing_.iterations),
                            timing_.duration,
                            changes.fill.value_or(timing_.fill),
                            changes.direction.value_or(timing_.direction),
                            timing_.easing};
  const std::string* keyword = changes.duration ? std::get_if<std::string>(&*changes.duration) : nullptr;
  if (changes.duration)
    timing.duration = !keyword ? *std::get_if<double>(&*changes.duration) : *keyword == "auto" ? 0 : -1;
  if (!std::isfinite(timing.delay + timing.end_delay + timing.iteration_start)) return refuse("A time must be finite.");
  if (!(timing.iteration_start >= 0 && timing.iterations >= 0)) return refuse("Iterations must not be negative.");
  if (!(timing.duration >= 0)) return refuse("The duration must be 'auto', or a number that is not negative.");
  if (changes.easing) {
    const DomResult<Easing> easing = ParseEasing(*changes.easing);
    if (!easing) return std::unexpected(easing.error());
    timing.easing = *easing;
  }
  const bool is_auto = changes.duration ? keyword != nullptr : has_auto_duration_;
  SetTiming(timing);
  has_auto_duration_ = is_auto;
  has_script_timing_ = true;
  return {};
}

TimingSample KeyframeEffect::Sample() const {
  return animation_ ? timing_.At(animation_->CurrentTime(), animation_->PlaybackRate() < 0) : TimingSample{};
}

void KeyframeEffect::SetRules(KeyframeRules rules, Easing easing) {
  rules_ = std::move(rules);
  default_easing_ = std::move(easing);
  resolved_for_ = nullptr;
  Changed();
}

DomResult<void> KeyframeEffect::SetKeyframes(std::vector<ScriptKeyframe> keyframes) {
  css::ParserContext context;
  if (target_) context.base_url = css::StyleEngine::From(target_->NodeDocument()).Texts().DocumentContext().base_url;
  return ProcessKeyframes(keyframes, context).transform([&](KeyframeRules rules) {
    as_given_ = std::move(keyframes);
    SetRules(std::move(rules));
  });
}

std::vector<ScriptKeyframe> KeyframeEffect::GetKeyframes() const {
  if (as_given_) return *as_given_;
  // Those from style sheets are given by their computed values.
  std::vector<ScriptKeyframe> keyframes;
  for (const Track& track : tracks_) {
    for (const auto& [offset, easing, style] : track.keyframes) {
      auto at =
          std::ranges::lower_bound(keyframes, offset, {}, [](const ScriptKeyframe& known) { return *known.offset; });
      if (at == keyframes.end() || at->offset != offset)
        at = keyframes.insert(at, {offset, SerializeEasing(easing), {}, offset});
      at->values.emplace_back(track.Longhand().name, track.Longhand().serialize(style ? *style : *resolved_for_));
    }
  }
  return keyframes;
}

void KeyframeEffect::Resolve(const css::StylePtr& cascaded, const KeyframeResolver& resolve) {
  if (!rules_ || std::exchange(resolved_for_, cascaded) == cascaded) return;
  tracks_.clear();
  for (const KeyframeRule& rule : *rules_) {
    const css::StylePtr style = resolve(rule.block);
    for (const css::Declaration& declaration : rule.block->Declarations()) {
      if (declaration.property == css::kCustomProperty) continue;
      const css::Longhand& longhand = css::PropertyOf(declaration.property).Physical(*cascaded);
      if (!IsAnimatable(longhand)) continue;
      const size_t property = &longhand - css::Longhands().data();
      auto track = std::ranges::find(tracks_, property, &Track::property);
      if (track == tracks_.end()) track = tracks_.insert(track, {property, {}});
      // In a style sheet, rules for one offset are one keyframe.
      const bool merges = !track->keyframes.empty() && track->keyframes.back().offset == rule.offset &&
                          (!as_given_ || track->keyframes.back().value == style);
      if (merges) track->keyframes.pop_back();
      track->keyframes.push_back({rule.offset, rule.easing.value_or(default_easing_), style});
    }
  }
  for (auto& [property, keyframes] : tracks_) {
    if (keyframes.front().offset > 0) keyframes.insert(keyframes.begin(), {0, default_easing_, nullptr});
    if (keyframes.back().offset < 1) keyframes.push_back({1, default_easing_, nullptr});
  }
}

PropertySet KeyframeEffect::Properties() const {
  PropertySet properties;
  for (const Track& track : tracks_) properties.set(track.property);
  return properties;
}

void KeyframeEffect::ApplyTo(css::ComputedStyle& style, SizeF box) const {
  const std::optional<double> progress = Sample().progress;
  if (!progress) return;
  for (const Track& track : tracks_) {
    SampleKeyframes(track.keyframes, *progress, [&](const css::StylePtr& from, const css::StylePtr& to, double share) {
      // A copy, where the value that is being written is also read.
      const css::StylePtr under = from && to ? nullptr : MakeRef<css::ComputedStyle>(style);
      MixInto(style, track.Longhand(), from ? *from : *under, to ? *to : *under, {share, style.color, box});
    });
  }
}

}  // namespace bulkhead::animation
