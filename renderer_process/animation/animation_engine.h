#pragma once

#include <map>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "base/time.h"
#include "renderer_process/animation/css_animations.h"
#include "renderer_process/css/style_animator.h"
#include "renderer_process/dom/document_observer.h"
#include "renderer_process/scheduler/event_loop.h"

namespace bulkhead::layout {
class Box;
}

namespace bulkhead::paint {
struct Compositing;
}

namespace bulkhead::animation {

// A document's timeline, and all the animations on it. https://drafts.csswg.org/web-animations-1/#document-timelines
class AnimationEngine final : public css::StyleAnimator, dom::DocumentObserver {
 public:
  // Made on first use. Call it when a frame's document is created, so that its styles can start animations.
  static AnimationEngine& From(dom::Document& document);

  explicit AnimationEngine(dom::Document& document);

  std::string_view InterfaceName() const override { return "DocumentTimeline"; }
  void Trace(Visitor* visitor) const override;

  // The time of the frame that is being made, or else of the running task. It holds still until that ends.
  double CurrentTime();

  // The step of "update the rendering" before the animation frame callbacks.
  // https://drafts.csswg.org/web-animations-1/#update-animations-and-send-events
  void UpdateAndSendEvents(TimeTicks frame_time);
  // The step after them. It updates style, starts what that has made, and asks for a frame for the next event, or
  // if `is_shown` for as long as anything moves.
  void FinishFrame(bool is_shown);

  // Gives the box's layer the animations that the compositor thread can play.
  void AddCurves(const layout::Box& box, paint::Compositing& compositing);

  // Those of `root`, and with `subtree` of its descendants and pseudo-elements.
  // https://drafts.csswg.org/web-animations-1/#dom-animatable-getanimations
  RootedVector<Animation> GetAnimations(dom::Node& root, bool subtree);

  // For the animations.
  uint64_t NextOrder() { return ++last_order_; }
  void AnimationChanged(Animation& animation);
  // Its effect is about to be taken from it.
  void Withdraw(Animation& animation);
  void QueueEvent(dom::EventTarget& target, dom::Event& event, double due_at);
  // Null if no @keyframes rule has that name.
  std::shared_ptr<const KeyframeRules> KeyframesNamed(const Atom& name);

 private:
  using TargetKey = std::pair<const dom::Element*, css::PseudoElement>;
  struct Target {
    Member<dom::Element> element;
    css::StylePtr cascaded;  // As of the last style update. Null if it was not rendered.
    StyleAnimations transitions;
    StyleAnimations css_animations;
    std::vector<Member<Animation>> playing;  // Of any origin.
    PropertySet animated;
    bool has_moved = false;  // Its style has been forgotten, but its transitions go on.
  };
  struct QueuedEvent {
    Member<dom::EventTarget> target;
    Member<dom::Event> event;
    double due_at;
  };
  struct NamedKeyframes {
    std::shared_ptr<const css::AtRule> rule;
    std::shared_ptr<const KeyframeRules> parsed = {};
  };

  void WillUpdateStyle() override;
  css::StyleSetPtr Animate(dom::Element& element, css::StyleSetPtr cascaded, const css::ComputedStyle* parent,
                           const css::StyleResolver& resolver) override;
  void NodeWillMove(dom::Node& node) override;
  void NodeWillBeRemoved(dom::Node&) override { may_have_lost_targets_ = !targets_.empty(); }

  css::StylePtr AnimateOne(const StyleChange& change, const css::ComputedStyle* parent,
                           const css::StyleResolver& resolver);
  css::StylePtr ApplyEffects(Target& target, SizeF box, const KeyframeEffect::KeyframeResolver& resolve);
  Target* TargetOf(const Animation& animation);
  void TickAll(bool only_pending);
  void RemoveReplacedAnimations(Target& target);
  void CancelUnrendered();
  void ScheduleFrame() const;
  // How long ago it was CurrentTime().
  TimeDelta AgeOfCurrentTime();

  Member<dom::Document> document_;
  std::map<TargetKey, Target> targets_;
  std::unordered_map<Animation*, Member<Animation>> ticking_;  // Those that the next frame has something to do for.
  std::vector<QueuedEvent> events_;
  std::unordered_map<Atom, NamedKeyframes> keyframes_;
  std::optional<uint64_t> keyframes_version_;
  PropertySet animated_in_this_update_;
  uint64_t last_order_ = 0;
  double time_ = 0;
  double styled_at_ = -1;
  bool is_time_fresh_ = false;
  bool is_in_frame_ = false;
  bool is_styling_ = false;
  bool is_observing_ = false;
  bool has_changed_in_frame_ = false;
  bool may_have_lost_targets_ = false;
  scheduler::TaskGroup tasks_;
  std::optional<scheduler::DelayedTaskId> wake_up_;
};

}  // namespace bulkhead::animation
