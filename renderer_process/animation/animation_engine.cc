// The timeline's side of the engine: time, frames and events. animated_style.cc has the side that style and paint call.
#include "renderer_process/animation/animation_engine.h"

#include <algorithm>
#include <cmath>

#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/dom/shadow_root.h"
#include "renderer_process/web/global_scope.h"

namespace bulkhead::animation {
namespace {

// Null for a document that no frame shows.
web::GlobalScope* WindowOf(const dom::Document& document) {
  return document.Host() ? static_cast<web::GlobalScope*>(document.Host()->GetWindow()) : nullptr;
}

TimeDelta FromMilliseconds(double count) {
  return std::chrono::duration_cast<TimeDelta>(std::chrono::duration<double, std::milli>(count));
}

void SortInCompositeOrder(std::vector<Member<Animation>>& animations) {
  std::ranges::sort(animations, {}, [](const Member<Animation>& animation) { return animation->CompositeOrder(); });
}

}  // namespace

AnimationEngine& AnimationEngine::From(dom::Document& document) {
  constexpr dom::DocumentSlot kSlot = dom::DocumentSlot::kAnimations;
  if (!document.Part(kSlot)) document.SetPart(kSlot, Make<AnimationEngine>(document));
  return static_cast<AnimationEngine&>(*document.Part(kSlot));
}

AnimationEngine::AnimationEngine(dom::Document& document) : document_(&document) {}

void AnimationEngine::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(document_);
  for (const auto& [key, target] : targets_) {
    visitor->Trace(target.element);
    TraceAll(visitor, target.transitions);
    TraceAll(visitor, target.css_animations);
    TraceAll(visitor, target.playing);
  }
  for (const auto& [key, animation] : ticking_) visitor->Trace(animation);
  for (const QueuedEvent& queued : events_) {
    visitor->Trace(queued.target);
    visitor->Trace(queued.event);
  }
}

double AnimationEngine::CurrentTime() {
  const web::GlobalScope* window = is_time_fresh_ || is_in_frame_ ? nullptr : WindowOf(*document_);
  if (window) {
    time_ = std::max(time_, window->RelativeTime(scheduler::EventLoop::Current().Now()));
    is_time_fresh_ = true;
    tasks_.Post(scheduler::TaskSource::kRendering,
                [self = Persistent<AnimationEngine>(this)] { self->is_time_fresh_ = false; });
  }
  return time_;
}

TimeDelta AnimationEngine::AgeOfCurrentTime() {
  const web::GlobalScope* window = WindowOf(*document_);
  const double then = CurrentTime();
  return FromMilliseconds(window ? window->RelativeTime(scheduler::EventLoop::Current().Now()) - then : 0);
}

void AnimationEngine::ScheduleFrame() const {
  if (document_->Host() && !is_in_frame_) document_->Host()->ScheduleFrame();
}

AnimationEngine::Target* AnimationEngine::TargetOf(const Animation& animation) {
  dom::Element* element = animation.Effect() ? animation.Effect()->Target() : nullptr;
  if (!element) return nullptr;
  // Only now does the engine care what is removed from the document.
  if (!std::exchange(is_observing_, true)) document_->AddObserver(*this);
  const auto [entry, is_new] = targets_.try_emplace({element, animation.Effect()->Pseudo()});
  if (is_new) {
    entry->second.element = element;
    entry->second.cascaded = css::StyleOf(*element, entry->first.second);
  }
  return &entry->second;
}

void AnimationEngine::AnimationChanged(Animation& animation) {
  ticking_.emplace(&animation, &animation);
  if (Target* target = TargetOf(animation)) {
    if (!std::ranges::contains(target->playing, &animation, &Member<Animation>::Get))
      target->playing.emplace_back(&animation);
    if (!is_styling_) css::ElementStyle::FlagForAnimation(*target->element);
  }
  has_changed_in_frame_ = true;
  ScheduleFrame();
}

void AnimationEngine::Withdraw(Animation& animation) {
  AnimationChanged(animation);
  if (Target* target = TargetOf(animation)) std::erase(target->playing, &animation);
}

void AnimationEngine::QueueEvent(dom::EventTarget& target, dom::Event& event, double due_at) {
  if (!document_->Host()) return;
  events_.push_back({&target, &event, due_at});
  ScheduleFrame();
}

void AnimationEngine::TickAll(bool only_pending) {
  RootedVector<Animation> animations;
  for (const auto& [key, animation] : ticking_) {
    if (!only_pending || animation->IsPending()) animations.push_back(animation);
  }
  SortInCompositeOrder(animations.Items());
  for (Animation* animation : animations) animation->Tick();
  for (Animation* animation : animations) {
    if (animation->GetState() == Animation::State::kRunning) continue;
    if (Target* target = animation->IsReplaceable() ? TargetOf(*animation) : nullptr) RemoveReplacedAnimations(*target);
    ticking_.erase(animation);
    // A target that is not rendered gets no style update in which to drop it.
    may_have_lost_targets_ = true;
  }
}

// https://drafts.csswg.org/web-animations-1/#removing-replaced-animations
void AnimationEngine::RemoveReplacedAnimations(Target& target) {
  SortInCompositeOrder(target.playing);
  PropertySet covered;
  for (size_t i = target.playing.size(); i-- > 0;) {
    Animation& animation = *target.playing[i];
    if (!animation.IsReplaceable()) continue;
    const PropertySet own = animation.Effect()->Properties();
    if (own.any() && (own & ~covered).none()) animation.RemoveUnlessPersisted();
    covered |= own;
  }
}

void AnimationEngine::UpdateAndSendEvents(TimeTicks frame_time) {
  is_in_frame_ = true;
  if (const web::GlobalScope* window = WindowOf(*document_)) time_ = std::max(time_, window->RelativeTime(frame_time));
  if (!ticking_.empty()) TickAll(false);
  has_changed_in_frame_ = false;
  scheduler::EventLoop::Current().PerformMicrotaskCheckpoint();
  if (events_.empty()) return;
  // Those that the listeners cause wait for the next frame.
  std::ranges::stable_sort(events_, {}, &QueuedEvent::due_at);
  const size_t count = events_.size();
  for (size_t i = 0; i < count; ++i) events_[i].target->FireEvent(*events_[i].event);
  events_.erase(events_.begin(), events_.begin() + count);
}

void AnimationEngine::FinishFrame(bool is_shown) {
  css::StyleEngine::From(*document_).UpdateStyle();
  if (std::exchange(may_have_lost_targets_, false)) CancelUnrendered();
  const bool has_changed = has_changed_in_frame_;
  if (has_changed) TickAll(true);
  // In the frame, so that the time holds still.
  double wait = has_changed || !events_.empty() ? 0 : HUGE_VAL;
  for (const auto& [key, animation] : ticking_)
    wait = std::min(wait, is_shown ? 0 : animation->TimeToNextEvent().value_or(HUGE_VAL));
  is_in_frame_ = false;

  if (wake_up_) scheduler::EventLoop::Current().CancelDelayed(*std::exchange(wake_up_, std::nullopt));
  if (wait <= 0) return ScheduleFrame();
  constexpr double kLongestWait = 1e12;
  if (wait > kLongestWait) return;
  wake_up_ = tasks_.PostDelayed(scheduler::TaskSource::kRendering, FromMilliseconds(wait),
                                [self = WeakPersistent<AnimationEngine>(this)] {
                                  if (self) self->ScheduleFrame();
                                });
}

// Style never visits what is no longer rendered, so the end of its animations is found here.
void AnimationEngine::NodeWillMove(dom::Node& node) {
  for (const dom::Node* inside = &node; inside; inside = dom::NextShadowIncluding(*inside, &node)) {
    const auto* element = dom::As<dom::Element>(inside);
    for (auto entry = targets_.lower_bound({element, css::PseudoElement::kNone});
         entry != targets_.end() && entry->first.first == element; ++entry) {
      entry->second.has_moved = true;
    }
  }
}

void AnimationEngine::CancelUnrendered() {
  for (auto entry = targets_.begin(); entry != targets_.end();) {
    Target& target = entry->second;
    if (!target.element->IsConnected() || !css::StyleOf(*target.element, entry->first.second)) {
      const StyleChange change{*this, *target.element, entry->first.second, nullptr, nullptr, {}};
      UpdateTransitions(change, {}, target.transitions);
      UpdateCssAnimations(change, target.css_animations);
      target.cascaded = nullptr;
      std::erase_if(target.playing, [](const Member<Animation>& animation) { return !animation->IsRelevant(); });
    }
    entry = target.playing.empty() && target.css_animations.empty() && !target.cascaded ? targets_.erase(entry)
                                                                                        : std::next(entry);
  }
}

RootedVector<Animation> AnimationEngine::GetAnimations(dom::Node& root, bool subtree) {
  css::StyleEngine::From(*document_).UpdateStyle();
  if (may_have_lost_targets_) CancelUnrendered();
  RootedVector<Animation> found;
  const dom::Element* element = subtree ? nullptr : dom::As<dom::Element>(&root);
  for (auto entry = targets_.lower_bound({element, css::PseudoElement::kNone}); entry != targets_.end(); ++entry) {
    if (element && entry->first != TargetKey(element, css::PseudoElement::kNone)) break;
    if (!root.Contains(entry->second.element)) continue;
    for (Animation* animation : entry->second.playing) {
      if (animation->IsRelevant()) found.push_back(animation);
    }
  }
  SortInCompositeOrder(found.Items());
  return found;
}

}  // namespace bulkhead::animation
