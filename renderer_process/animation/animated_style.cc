// The side of the engine that style and paint call.
#include <algorithm>

#include "renderer_process/animation/animation_engine.h"
#include "renderer_process/css/cascade/style_resolver.h"
#include "renderer_process/css/sheets/style_sheet.h"
#include "renderer_process/css/style_engine.h"
#include "renderer_process/layout/tree/box.h"
#include "renderer_process/paint/compositing.h"

namespace bulkhead::animation {
namespace {

// In the order of paint::Compositing::transforms.
constexpr std::array<std::pair<std::string_view, css::TransformSteps css::ComputedStyle::*>, 4> kTransformProperties = {
    {{"translate", &css::ComputedStyle::translate},
     {"rotate", &css::ComputedStyle::rotate},
     {"scale", &css::ComputedStyle::scale},
     {"transform", &css::ComputedStyle::transform}}};

bool IsRendered(const css::ComputedStyle* style) { return style && style->display != css::Display::kNone; }

bool MayStartAnimations(const css::StylePtr& style) {
  return style &&
         (!style->animation_name.empty() || !style->transition_duration.empty() || !style->transition_delay.empty());
}

// As the last layout had it.
SizeF BorderBoxOf(const dom::Element& element, css::PseudoElement pseudo) {
  const layout::Box* box = layout::Box::Of(element);
  if (box && pseudo != css::PseudoElement::kNone) {
    box = box->FirstChild();
    while (box && box->Pseudo() != pseudo) box = box->NextSibling();
  }
  return box && box->placement.fragment ? box->placement.fragment->BorderBox().ToFloat().GetSize() : SizeF{};
}

// Absent unless exactly one animation has the property, and is running.
template <typename Value>
std::optional<paint::Curve<Value>> CurveOf(const std::vector<Member<Animation>>& animations, std::string_view property,
                                           const css::ComputedStyle& cascaded, TimeTicks now, const auto& value_of) {
  std::optional<paint::Curve<Value>> curve;
  for (const Animation* animation : animations) {
    if (!animation->IsRelevant()) continue;
    const std::vector<Track>& tracks = animation->Effect()->Tracks();
    const auto track = std::ranges::find(tracks, property, [](const Track& one) { return one.Longhand().name; });
    if (track == tracks.end()) continue;
    if (curve || animation->GetState() != Animation::State::kRunning) return std::nullopt;
    curve = {animation->Effect()->Timing(), now, *animation->CurrentTime(),
             animation->PlaybackRate(),     {},  value_of(cascaded)};
    for (const auto& [offset, easing, style] : track->keyframes) {
      curve->keyframes.push_back({offset, easing, value_of(style ? *style : cascaded)});
    }
  }
  return curve;
}

}  // namespace

std::shared_ptr<const KeyframeRules> AnimationEngine::KeyframesNamed(const Atom& name) {
  const auto found = keyframes_.find(name);
  if (found == keyframes_.end()) return nullptr;
  auto& [rule, parsed] = found->second;
  if (!parsed) parsed = std::make_shared<const KeyframeRules>(ParseKeyframes(*rule));
  return parsed;
}

void AnimationEngine::WillUpdateStyle() {
  animated_in_this_update_.reset();
  const css::StyleEngine& style = css::StyleEngine::From(*document_);
  if (std::exchange(keyframes_version_, style.AtRulesVersion()) != keyframes_version_) {
    const auto before = std::exchange(keyframes_, {});
    for (const std::shared_ptr<const css::AtRule>& rule : style.AtRules()) {
      const Atom name = rule->name == "keyframes" ? NameOfKeyframes(*rule) : Atom();
      const auto known = before.find(name);
      if (!name.empty())
        keyframes_[name] = known != before.end() && known->second.rule == rule ? known->second : NamedKeyframes{rule};
    }
    for (const auto& [key, target] : targets_) css::ElementStyle::FlagForAnimation(*target.element);
  }
  if (ticking_.empty() || std::exchange(styled_at_, CurrentTime()) == time_) return;
  for (const auto& [key, animation] : ticking_) {
    if (dom::Element* element = animation->Effect() ? animation->Effect()->Target() : nullptr)
      css::ElementStyle::FlagForAnimation(*element);
  }
}

css::StyleSetPtr AnimationEngine::Animate(dom::Element& element, css::StyleSetPtr cascaded,
                                          const css::ComputedStyle* parent, const css::StyleResolver& resolver) {
  // What is inside it may have had animations.
  if (!targets_.empty() && !IsRendered(&cascaded->Own())) may_have_lost_targets_ = true;
  const auto first = targets_.lower_bound({&element, css::PseudoElement::kNone});
  const bool is_known = first != targets_.end() && first->first.first == &element;
  if (!is_known && std::ranges::none_of(cascaded->styles, MayStartAnimations)) return cascaded;

  const css::StyleSet* old = css::ElementStyle::StylesOf(element);
  RefPtr<css::StyleSet> animated;
  is_styling_ = true;
  for (size_t i = 0; i < cascaded->styles.size(); ++i) {
    const auto pseudo = static_cast<css::PseudoElement>(i);
    const auto known = is_known ? targets_.find({&element, pseudo}) : targets_.end();
    const bool has_moved = known != targets_.end() && std::exchange(known->second.has_moved, false);
    const css::StylePtr before = !old && !has_moved        ? nullptr
                                 : known != targets_.end() ? known->second.cascaded
                                                           : old->styles[i];
    const css::StylePtr& after = cascaded->styles[i];
    if (known == targets_.end() && (!MayStartAnimations(after) || (!before && after->animation_name.empty()))) continue;
    const StyleChange change{*this,
                             element,
                             pseudo,
                             IsRendered(before.Get()) ? before.Get() : nullptr,
                             IsRendered(after.Get()) ? after.Get() : nullptr,
                             BorderBoxOf(element, pseudo)};
    css::StylePtr style = AnimateOne(change, i == 0 ? parent : &cascaded->Own(), resolver);
    if (!style) continue;
    if (!animated) animated = MakeRef<css::StyleSet>(*cascaded);
    animated->styles[i] = std::move(style);
  }
  is_styling_ = false;
  return animated ? css::StyleSetPtr(animated) : cascaded;
}

// Null if no animation has a say.
css::StylePtr AnimationEngine::AnimateOne(const StyleChange& change, const css::ComputedStyle* parent,
                                          const css::StyleResolver& resolver) {
  const auto entry = targets_.try_emplace({&change.element, change.pseudo}).first;
  Target& target = entry->second;
  target.element = &change.element;
  target.cascaded = change.after;
  PropertySet inherited;
  for (size_t i = 0; i < css::Longhands().size() && parent && change.after && animated_in_this_update_.any(); ++i) {
    const css::Longhand& longhand = css::Longhands()[i];
    inherited[i] = animated_in_this_update_[i] && longhand.inherits && longhand.equal(*parent, *change.after);
  }
  UpdateTransitions(change, inherited, target.transitions);
  // An element that has been out of the document starts afresh.
  if (!change.before)
    UpdateCssAnimations({*this, change.element, change.pseudo, nullptr, nullptr, {}}, target.css_animations);
  UpdateCssAnimations(change, target.css_animations);

  const css::StylePtr style = ApplyEffects(target, change.box, [&](const css::BlockPtr& block) {
    css::MatchedRules matched = *css::ElementStyle::Find(change.element)->matched;
    matched.blocks.push_back({block, css::kStyleAttributeLevel, change.pseudo});
    return resolver.ResolveUnrendered(matched, change.pseudo, parent);
  });
  if (target.playing.empty() && target.css_animations.empty()) targets_.erase(entry);
  return style;
}

css::StylePtr AnimationEngine::ApplyEffects(Target& target, SizeF box,
                                            const KeyframeEffect::KeyframeResolver& resolve) {
  animated_in_this_update_ |= std::exchange(target.animated, {});
  std::erase_if(target.playing, [](const Member<Animation>& animation) { return !animation->IsRelevant(); });
  if (target.playing.empty() || !target.cascaded) return nullptr;
  std::ranges::sort(target.playing, {}, [](const Member<Animation>& animation) { return animation->CompositeOrder(); });
  const auto style = MakeRef<css::ComputedStyle>(*target.cascaded);
  style->cached_font = nullptr;
  for (const Animation* animation : target.playing) {
    KeyframeEffect& effect = *animation->Effect();
    effect.Resolve(target.cascaded, resolve);
    effect.ApplyTo(*style, box);
    target.animated |= effect.Properties();
    if (animation->GetState() == Animation::State::kFinished) continue;
    for (const Track& track : effect.Tracks()) {
      const std::string_view name = track.Longhand().name;
      style->animates_opacity |= name == "opacity";
      style->animates_transform |=
          std::ranges::contains(kTransformProperties, name, [](const auto& row) { return row.first; });
    }
  }
  animated_in_this_update_ |= target.animated;
  return style;
}

void AnimationEngine::AddCurves(const layout::Box& box, paint::Compositing& compositing) {
  const auto found = targets_.find({box.GetElement(), box.Pseudo()});
  if (found == targets_.end() || !found->second.cascaded) return;
  const Target& target = found->second;
  const TimeTicks now = Clock::now() - AgeOfCurrentTime();
  compositing.opacity.curve = CurveOf<float>(target.playing, "opacity", *target.cascaded, now,
                                             [](const css::ComputedStyle& style) { return style.opacity; });
  for (size_t i = 0; i < kTransformProperties.size() && box.HasTransform(); ++i) {
    compositing.transforms[i].curve = CurveOf<TransformList>(
        target.playing, kTransformProperties[i].first, *target.cascaded, now, [&](const css::ComputedStyle& style) {
          return css::ResolveTransform(style.*kTransformProperties[i].second, compositing.box);
        });
  }
}

}  // namespace bulkhead::animation
