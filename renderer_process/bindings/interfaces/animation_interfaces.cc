// https://drafts.csswg.org/web-animations-1/#programming-interface
#include <v8-container.h>

#include <algorithm>
#include <cmath>

#include "renderer_process/animation/animation_engine.h"
#include "renderer_process/animation/animation_events.h"
#include "renderer_process/animation/commit_styles.h"
#include "renderer_process/bindings/event_listeners.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/keyframe_objects.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/bindings/template_builder.h"
#include "renderer_process/css/properties/effect_grammar.h"
#include "renderer_process/dom/document.h"

namespace bulkhead::bindings {

// KeyframeAnimationOptions, or a number in its place.
struct EffectOptions {
  animation::TimingChanges timing;
  DomString id;
  Nullable<std::string> pseudo_element;
  std::string composite = "replace";
};

struct GetAnimationsOptions {
  bool subtree = false;
};

// What getTiming() gives, and with `effect` what getComputedTiming() does.
struct TimingObject {
  const animation::KeyframeEffect& effect;
  bool is_computed;
};

bool FromV8(CallSite& site, Value value, FillMode& out) {
  return EnumFromV8(site, value, {"none", "forwards", "backwards", "both", "auto"}, out);
}

bool FromV8(CallSite& site, Value value, PlaybackDirection& out) {
  return EnumFromV8(site, value, {"normal", "reverse", "alternate", "alternate-reverse"}, out);
}

bool FromV8(CallSite& site, Value value, animation::TimingChanges& out) {
  return Dictionary(site, value)
      .Read("delay", out.delay)
      .Read("direction", out.direction)
      .Read("duration", out.duration)
      .Read("easing", out.easing)
      .Read("endDelay", out.end_delay)
      .Read("fill", out.fill)
      .Read("iterationStart", out.iteration_start)
      .Read("iterations", out.iterations)
      .Ok();
}

bool FromV8(CallSite& site, Value value, EffectOptions& out) {
  if (!value->IsObject() && !value->IsNullOrUndefined())
    return FromV8(site, value, out.timing.duration.emplace().emplace<double>());
  return Dictionary(site, value)
      .Inherit(out.timing)
      .Read("composite", out.composite)
      .Read("pseudoElement", out.pseudo_element)
      .Read("id", out.id)
      .Ok();
}

bool FromV8(CallSite& site, Value value, GetAnimationsOptions& out) {
  return Dictionary(site, value).Read("subtree", out.subtree).Ok();
}

bool FromV8(CallSite& site, Value value, animation::AnimationEventInit& out) {
  return Dictionary(site, value)
      .Inherit<dom::EventInit>(out)
      .Read("animationName", out.name)
      .Read("elapsedTime", out.elapsed_time)
      .Read("pseudoElement", out.pseudo_element)
      .Ok();
}

bool FromV8(CallSite& site, Value value, animation::TransitionEventInit& out) {
  return Dictionary(site, value)
      .Inherit<dom::EventInit>(out)
      .Read("elapsedTime", out.elapsed_time)
      .Read("propertyName", out.name)
      .Read("pseudoElement", out.pseudo_element)
      .Ok();
}

bool FromV8(CallSite& site, Value value, animation::PlaybackEventInit& out) {
  return Dictionary(site, value)
      .Inherit<dom::EventInit>(out)
      .Read("currentTime", out.current_time)
      .Read("timelineTime", out.timeline_time)
      .Ok();
}

Value ToV8(const CallSite& site, const TimingObject& source) {
  const AnimationTiming& timing = source.effect.Timing();
  PlainObject object(site);
  object.Set("delay", timing.delay).Set("direction", css::NameOf(timing.direction));
  source.effect.HasAutoDuration() && !source.is_computed ? object.Set("duration", std::string("auto"))
                                                         : object.Set("duration", timing.duration);
  const FillMode fill = source.is_computed && timing.fill == FillMode::kAuto ? FillMode::kNone : timing.fill;
  object.Set("easing", animation::SerializeEasing(timing.easing))
      .Set("endDelay", timing.end_delay)
      .Set("fill", css::NameOf(fill))
      .Set("iterationStart", timing.iteration_start)
      .Set("iterations", timing.iterations);
  if (!source.is_computed) return object.Get();
  const TimingSample sample = source.effect.Sample();
  const animation::Animation* animation = source.effect.GetAnimation();
  return object.Set("activeDuration", timing.ActiveDuration())
      .Set("currentIteration", sample.progress ? Nullable<double>(sample.iteration) : Nullable<double>())
      .Set("endTime", timing.EndTime())
      .Set("localTime", animation ? animation->CurrentTime() : Nullable<double>())
      .Set("progress", Nullable<double>(sample.progress))
      .Get();
}

namespace {

using animation::Animation;
using animation::AnimationEngine;
using animation::KeyframeEffect;
using animation::StyleAnimation;

DomResult<KeyframeEffect*> NewEffect(dom::Element* target, KeyframesArgument keyframes, const EffectOptions& options) {
  const std::optional<css::PseudoElement> pseudo =
      options.pseudo_element ? KeyframeEffect::ParsePseudoName(*options.pseudo_element) : css::PseudoElement::kNone;
  if (!pseudo) return std::unexpected(DomError(DomError::kSyntax, "That is no pseudo-element that can be animated."));
  if (options.composite != "replace")
    return std::unexpected(DomError(DomError::kNotSupported, "An effect can only replace those under it."));
  auto* effect = Make<KeyframeEffect>(target, *pseudo);
  return effect->UpdateTiming(options.timing)
      .and_then([&] { return effect->SetKeyframes(std::move(keyframes.keyframes)); })
      .transform([&] { return effect; });
}

Animation& NewAnimation(web::ScriptRealm& realm, std::optional<KeyframeEffect*> effect) {
  const dom::Element* target = effect && *effect ? (*effect)->Target() : nullptr;
  return *Make<Animation>(AnimationEngine::From(target ? target->NodeDocument() : realm.GetDocument()),
                          effect.value_or(nullptr));
}

// https://drafts.csswg.org/web-animations-1/#dom-animatable-animate
DomResult<Animation*> AnimateElement(dom::Element& element, KeyframesArgument keyframes, const EffectOptions& options) {
  return NewEffect(&element, std::move(keyframes), options).transform([&](KeyframeEffect* effect) {
    auto* animation = Make<Animation>(AnimationEngine::From(element.NodeDocument()), effect);
    animation->SetId(options.id);
    std::ignore = animation->Play();
    return animation;
  });
}

RootedVector<Animation> AnimationsOfElement(dom::Element& element, const GetAnimationsOptions& options) {
  return AnimationEngine::From(element.NodeDocument()).GetAnimations(element, options.subtree);
}
RootedVector<Animation> AnimationsOfDocument(dom::Document& document) {
  return AnimationEngine::From(document).GetAnimations(document, true);
}

TimingObject TimingOfEffect(KeyframeEffect& effect) { return {effect, false}; }
TimingObject ComputedTimingOfEffect(KeyframeEffect& effect) { return {effect, true}; }
Nullable<std::string_view> PseudoNameOfEffect(KeyframeEffect& effect) {
  return effect.PseudoName().empty() ? Nullable<std::string_view>() : effect.PseudoName();
}
DomResult<void> SetKeyframesOfEffect(KeyframeEffect& effect, KeyframesArgument keyframes) {
  return effect.SetKeyframes(std::move(keyframes.keyframes));
}
AnimationEngine& TimelineOfDocument(dom::Document& document) { return AnimationEngine::From(document); }

constexpr MemberSpec kAnimatableMembers[] = {
    Method<AnimateElement>("animate"),
    Method<AnimationsOfElement>("getAnimations"),
};

constexpr MemberSpec kDocumentAnimationMembers[] = {
    Readonly<TimelineOfDocument>("timeline"),
    Method<AnimationsOfDocument>("getAnimations"),
};

// clang-format off
constexpr Interface kAnimationInterfaces[] = {
    {"AnimationTimeline", kNoParent, kClass<AnimationEngine>, {Readonly<&AnimationEngine::CurrentTime>("currentTime")}},
    {"DocumentTimeline", "AnimationTimeline", kParentClass, {}},
    {"Animation", "EventTarget", kClass<Animation>, {
        Constructor<NewAnimation>(),
        Attribute<&Animation::Id, &Animation::SetId>("id"),
        Attribute<&Animation::Effect, &Animation::SetEffect>("effect"),
        Readonly<&Animation::Timeline>("timeline"),
        Attribute<&Animation::StartTime, &Animation::SetStartTime>("startTime"),
        Attribute<&Animation::CurrentTime, &Animation::SetCurrentTime>("currentTime"),
        Attribute<&Animation::PlaybackRate, &Animation::SetPlaybackRate>("playbackRate"),
        Readonly<&Animation::PlayState>("playState"),
        Readonly<&Animation::ReplaceState>("replaceState"),
        Readonly<&Animation::IsPending>("pending"),
        Readonly<&Animation::Ready>("ready"),
        Readonly<&Animation::Finished>("finished"),
        EventHandler("onfinish"),
        EventHandler("oncancel"),
        EventHandler("onremove"),
        Method<&Animation::Cancel>("cancel"),
        Method<&Animation::Finish>("finish"),
        Method<&Animation::Play>("play"),
        Method<&Animation::Pause>("pause"),
        Method<&Animation::SetPlaybackRate>("updatePlaybackRate"),
        Method<&Animation::Reverse>("reverse"),
        Method<&Animation::Persist>("persist"),
        Method<animation::CommitStyles>("commitStyles"),
    }},
    {"CSSAnimation", "Animation", kParentClass, {Readonly<&StyleAnimation::Name>("animationName")}},
    {"CSSTransition", "Animation", kParentClass, {Readonly<&StyleAnimation::Name>("transitionProperty")}},
    {"AnimationEffect", kNoParent, kClass<KeyframeEffect>, {
        Method<TimingOfEffect>("getTiming"),
        Method<ComputedTimingOfEffect>("getComputedTiming"),
        Method<&KeyframeEffect::UpdateTiming>("updateTiming"),
    }},
    {"KeyframeEffect", "AnimationEffect", kParentClass, {
        Constructor<NewEffect>(),
        Readonly<&KeyframeEffect::Target>("target"),
        Readonly<PseudoNameOfEffect>("pseudoElement"),
        Method<&KeyframeEffect::GetKeyframes>("getKeyframes"),
        Method<SetKeyframesOfEffect>("setKeyframes"),
    }},
    {"AnimationEvent", "Event", kClass<animation::AnimationEvent>, {
        EventConstructor<animation::AnimationEvent, animation::AnimationEventInit>(),
        Readonly<&animation::AnimationEvent::Name>("animationName"),
        Readonly<&animation::AnimationEvent::ElapsedTime>("elapsedTime"),
        Readonly<&animation::AnimationEvent::PseudoElement>("pseudoElement"),
    }},
    {"TransitionEvent", "Event", kClass<animation::TransitionEvent>, {
        EventConstructor<animation::TransitionEvent, animation::TransitionEventInit>(),
        Readonly<&animation::TransitionEvent::Name>("propertyName"),
        Readonly<&animation::TransitionEvent::ElapsedTime>("elapsedTime"),
        Readonly<&animation::TransitionEvent::PseudoElement>("pseudoElement"),
    }},
    {"AnimationPlaybackEvent", "Event", kClass<animation::PlaybackEvent>, {
        EventConstructor<animation::PlaybackEvent, animation::PlaybackEventInit>(),
        Readonly<&animation::PlaybackEvent::CurrentTime>("currentTime"),
        Readonly<&animation::PlaybackEvent::TimelineTime>("timelineTime"),
    }},
};
// clang-format on

}  // namespace

InterfaceTable AnimationInterfaces() { return kAnimationInterfaces; }

void AddAnimatable(TemplateBuilder& builder) { builder.Add(Includes(kAnimatableMembers)); }

void AddDocumentAnimations(TemplateBuilder& builder) { builder.Add(Includes(kDocumentAnimationMembers)); }

}  // namespace bulkhead::bindings
