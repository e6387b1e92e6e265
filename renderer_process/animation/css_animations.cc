#include "renderer_process/animation/css_animations.h"

#include <algorithm>
#include <cmath>

#include "renderer_process/animation/animation_engine.h"
#include "renderer_process/animation/animation_events.h"
#include "renderer_process/css/style/interpolation.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/dom/flat_tree.h"

namespace bulkhead::animation {
namespace {

bool IsHeardFrom(const dom::Element& element, const Atom& type) {
  for (const dom::Node* at = &element; at; at = dom::flat_tree::Parent(*at)) {
    if (at->HasEventListeners(type)) return true;
  }
  dom::DocumentHost* host = element.NodeDocument().Host();
  return host && host->GetWindow()->HasEventListeners(type);
}

AnimationTiming TimingOfAnimation(const css::ComputedStyle& style, size_t index) {
  return {.delay = style.animation_delay.CyclicAt(index, 0),
          .iterations = style.animation_iterations.CyclicAt(index, 1),
          .duration = style.animation_duration.CyclicAt(index, 0),
          .fill = style.animation_fill_mode.CyclicAt(index, FillMode::kNone),
          .direction = style.animation_direction.CyclicAt(index, PlaybackDirection::kNormal)};
}

// For each longhand, the last entry of `transition-property` that names it.
std::vector<std::optional<size_t>> TransitionEntriesOf(const css::ComputedStyle& style) {
  std::vector<std::optional<size_t>> entries(css::Longhands().size());
  for (size_t index = 0; index < std::max<size_t>(style.transition_property.size(), 1); ++index) {
    const css::TransitionProperty entry = style.transition_property.CyclicAt(index, {});
    if (entry.name.empty()) std::ranges::fill(entries, index);
    if (!entry.property) continue;
    for (const css::PropertyId id : css::PropertyOf(*entry.property).longhands) {
      entries[&css::PropertyOf(id).Physical(style) - css::Longhands().data()] = index;
    }
  }
  return entries;
}

// `running` is the transition that it takes over from, if there is one. Null if there is nothing to show.
StyleAnimation* StartTransition(const StyleChange& change, size_t property, size_t entry,
                                const StyleAnimation* running) {
  const css::Longhand& longhand = css::Longhands()[property];
  const css::ComputedStyle& after = *change.after;
  AnimationTiming timing = {.delay = after.transition_delay.CyclicAt(entry, 0),
                            .duration = after.transition_duration.CyclicAt(entry, 0),
                            .fill = FillMode::kBackwards,
                            .easing = after.transition_easing.CyclicAt(entry, Easing::Ease())};
  if (timing.delay + timing.duration <= 0) return nullptr;
  const auto from = MakeRef<css::ComputedStyle>(*change.before);
  if (running) running->OwnEffect().ApplyTo(*from, change.box);
  if (longhand.equal(*from, after)) return nullptr;
  if (after.transition_behavior.CyclicAt(entry, {}) != css::TransitionBehavior::kAllowDiscrete) {
    css::ComputedStyle unused;
    if (!longhand.mix || !longhand.mix(*from, after, {0.5}, unused)) return nullptr;
  }

  auto* effect = Make<KeyframeEffect>(&change.element, change.pseudo);
  auto* transition =
      Make<StyleAnimation>(change.engine, *effect, Animation::Origin::kTransition, Atom::FromUtf8(longhand.name));
  transition->reversing_start = from;
  if (running && longhand.equal(*running->reversing_start, after)) {
    const double progress = running->OwnEffect().Sample().progress.value_or(0);
    transition->shortening = std::min(std::abs(progress * running->shortening + 1 - running->shortening), 1.0);
    transition->reversing_start = change.before;
    timing.duration *= transition->shortening;
    if (timing.delay < 0) timing.delay *= transition->shortening;
  }
  effect->SetTrack({property, {{0, {}, from}, {1, {}, &after}}});
  effect->SetTiming(timing);
  std::ignore = transition->Play();
  return transition;
}

}  // namespace

StyleAnimation::StyleAnimation(AnimationEngine& engine, KeyframeEffect& effect, Origin origin, Atom name)
    : Animation(engine, &effect, origin), own_effect_(&effect), name_(std::move(name)) {}

void StyleAnimation::Trace(Visitor* visitor) const {
  Animation::Trace(visitor);
  visitor->Trace(own_effect_);
}

// https://drafts.csswg.org/css-animations-2/#event-dispatch
void StyleAnimation::Tick() {
  using enum AnimationPhase;
  const TimingSample now = own_effect_->Sample();
  const TimingSample before = std::exchange(reported_, now);
  const AnimationTiming& timing = own_effect_->Timing();
  const double start = std::clamp(0 - timing.delay, 0.0, timing.ActiveDuration());
  const double end = std::max(std::min(timing.EndTime() - timing.delay, timing.ActiveDuration()), 0.0);
  if (IsTransition() && before.phase == kIdle && now.phase != kIdle) QueueCssEvent("run", start);
  const AnimationPhase from = before.phase == kIdle ? kBefore : before.phase;
  if (now.phase != kIdle && now.phase != from) {
    if (from != kActive) QueueCssEvent("start", from == kBefore ? start : end);
    if (now.phase != kActive) QueueCssEvent("end", now.phase == kAfter ? end : start);
  } else if (now.phase == kActive && now.iteration != before.iteration && !IsTransition()) {
    QueueCssEvent("iteration", (std::max(now.iteration, before.iteration) - timing.iteration_start) * timing.duration);
  }
  Animation::Tick();
}

std::optional<double> StyleAnimation::TimeToNextEvent() const {
  const std::optional<double> to_end = Animation::TimeToNextEvent();
  const AnimationTiming& timing = own_effect_->Timing();
  if (!to_end || IsPending() || PlaybackRate() < 0) return to_end;
  const double active_time = *CurrentTime() - timing.delay;
  if (active_time < 0) return -active_time / PlaybackRate();
  // A spinner that nobody listens to lets the page sleep.
  if (timing.duration == 0 || !IsHeardFrom(*own_effect_->Target(), "animationiteration"_name)) return to_end;
  return std::min(*to_end, (timing.duration - std::fmod(active_time, timing.duration)) / PlaybackRate());
}

void StyleAnimation::WillCancel() {
  const AnimationPhase phase = std::exchange(reported_, {}).phase;
  if (phase != AnimationPhase::kBefore && phase != AnimationPhase::kActive) return;
  const AnimationTiming& timing = own_effect_->Timing();
  QueueCssEvent("cancel", std::clamp(CurrentTime().value_or(0) - timing.delay, 0.0, timing.ActiveDuration()));
}

void StyleAnimation::QueueCssEvent(std::string_view what, double elapsed) {
  const Atom type = Atom::FromUtf8((IsTransition() ? "transition" : "animation") + std::string(what));
  const CssEventInit init{{.bubbles = true, .cancelable = true},
                          DomString(name_.View()),
                          elapsed / 1000,
                          DomString::FromUtf8(own_effect_->PseudoName())};
  dom::Event& event = IsTransition() ? static_cast<dom::Event&>(*Make<TransitionEvent>(type, TransitionEventInit{init}))
                                     : *Make<AnimationEvent>(type, AnimationEventInit{init});
  const double now = Timeline().CurrentTime();
  const bool has_its_time = StartTime() && what != "cancel" && PlaybackRate() > 0;
  const double local_time = what == "run" ? 0 : std::max(own_effect_->Timing().delay + elapsed, 0.0);
  Timeline().QueueEvent(*own_effect_->Target(), event, has_its_time ? *StartTime() + local_time / PlaybackRate() : now);
}

void UpdateCssAnimations(const StyleChange& change, StyleAnimations& animations) {
  const size_t count = change.after ? change.after->animation_name.size() : 0;
  // The list is rebuilt behind what is left of the old one, so that the collector sees all of both.
  size_t old_count = animations.size();
  for (size_t index = 0; index < count; ++index) {
    const css::ComputedStyle& style = *change.after;
    const Atom& name = style.animation_name[index];
    const std::shared_ptr<const KeyframeRules> keyframes = change.engine.KeyframesNamed(name);
    if (!keyframes) continue;
    const auto old_end = animations.begin() + old_count;
    const auto old =
        std::find_if(animations.begin(), old_end, [&](const auto& known) { return known->Name() == name; });
    const bool is_new = old == old_end;
    if (is_new) {
      auto* effect = Make<KeyframeEffect>(&change.element, change.pseudo);
      animations.emplace_back(Make<StyleAnimation>(change.engine, *effect, Animation::Origin::kCssAnimation, name));
    } else {
      std::rotate(old, old + 1, animations.end());
      --old_count;
    }
    StyleAnimation& animation = *animations.back();
    animation.SetOrder(change.engine.NextOrder());
    const Easing easing = style.animation_easing.CyclicAt(index, Easing::Ease());
    if (animation.keyframes != keyframes || animation.easing != easing) {
      animation.OwnEffect().SetRules(*(animation.keyframes = keyframes), animation.easing = easing);
    }
    if (!animation.OwnEffect().HasScriptTiming()) animation.OwnEffect().SetTiming(TimingOfAnimation(style, index));
    const bool pauses = style.animation_play_state.CyclicAt(index, {}) == css::AnimationPlayState::kPaused;
    if (std::exchange(animation.is_paused_by_style, pauses) == pauses && !is_new) continue;
    // One that has ended is not wound back.
    const bool has_ended = !is_new && animation.CurrentTime() >= animation.OwnEffect().Timing().EndTime();
    if (!has_ended) std::ignore = pauses ? animation.Pause() : animation.Play();
  }
  for (size_t i = 0; i < old_count; ++i) animations[i]->Cancel();
  animations.erase(animations.begin(), animations.begin() + old_count);
}

void UpdateTransitions(const StyleChange& change, const PropertySet& inherited, StyleAnimations& transitions) {
  std::erase_if(transitions, [&](const Member<StyleAnimation>& transition) {
    if (!change.after || !change.before) transition->Cancel();
    return transition->GetState() == Animation::State::kIdle || transition->GetState() == Animation::State::kFinished;
  });
  if (!change.after || !change.before || change.after == change.before) return;
  if (transitions.empty() && change.after->transition_duration.empty() && change.after->transition_delay.empty())
    return;
  const std::vector<std::optional<size_t>> entries = TransitionEntriesOf(*change.after);
  for (size_t property = 0; property < entries.size(); ++property) {
    const css::Longhand& longhand = css::Longhands()[property];
    if (entries[property] && (inherited[property] || longhand.equal(*change.before, *change.after))) continue;
    const auto found = std::ranges::find_if(
        transitions, [&](const auto& known) { return known->OwnEffect().Properties().test(property); });
    StyleAnimation* running = found == transitions.end() ? nullptr : found->Get();
    if (running) transitions.erase(found);
    if (entries[property] && IsAnimatable(longhand)) {
      if (StyleAnimation* started = StartTransition(change, property, *entries[property], running))
        transitions.emplace_back(started);
    }
    if (running) running->Cancel();
  }
}

}  // namespace bulkhead::animation
