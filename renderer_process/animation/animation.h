#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "renderer_process/animation/keyframe_effect.h"
#include "renderer_process/dom/events/event_target.h"
#include "renderer_process/web/script_realm.h"

namespace bulkhead::animation {

class AnimationEngine;

// Plays an effect against the document's timeline. Times are in milliseconds.
// https://drafts.csswg.org/web-animations-1/#animations
class Animation : public dom::EventTarget {
 public:
  enum class State : uint8_t { kIdle, kRunning, kPaused, kFinished };
  // Effects are applied in this order. https://drafts.csswg.org/css-animations-2/#animation-composite-order
  enum class Origin : uint8_t { kTransition, kCssAnimation, kScript };

  Animation(AnimationEngine& engine, KeyframeEffect* effect, Origin origin = Origin::kScript);

  std::string_view InterfaceName() const override { return "Animation"; }
  void Trace(Visitor* visitor) const override;

  AnimationEngine& Timeline() const { return *engine_; }
  KeyframeEffect* Effect() const { return effect_; }
  void SetEffect(KeyframeEffect* effect);
  void EffectChanged() { UpdateFinishedState(false); }
  DomString Id() const { return id_; }
  void SetId(const DomString& id) { id_ = id; }
  Origin GetOrigin() const { return origin_; }
  std::pair<Origin, uint64_t> CompositeOrder() const { return {origin_, order_}; }
  void SetOrder(uint64_t order) { order_ = order; }

  Nullable<double> StartTime() const { return start_time_; }
  void SetStartTime(Nullable<double> time);
  Nullable<double> CurrentTime() const;
  DomResult<void> SetCurrentTime(Nullable<double> time);
  double PlaybackRate() const { return playback_rate_; }
  void SetPlaybackRate(double rate);
  State GetState() const;
  std::string_view PlayState() const;
  bool IsPending() const { return pending_ != Pending::kNothing; }
  // Whether it has, or will have, a say in its target's style.
  bool IsRelevant() const;
  web::Promise& Ready(web::ScriptRealm& realm);
  web::Promise& Finished(web::ScriptRealm& realm);

  DomResult<void> Play();
  DomResult<void> Pause();
  DomResult<void> Finish();
  DomResult<void> Reverse();
  void Cancel();

  // https://drafts.csswg.org/web-animations-1/#replacing-animations
  std::string_view ReplaceState() const { return is_persisted_ ? "persisted" : is_removed_ ? "removed" : "active"; }
  bool IsReplaceable() const {
    return origin_ == Origin::kScript && !is_removed_ && GetState() == State::kFinished && IsRelevant();
  }
  void Persist();
  void RemoveUnlessPersisted();

  // Once a frame: what was pending takes effect, and the events that have fallen due are queued.
  virtual void Tick();
  // How long until the next of those, if there is to be one.
  virtual std::optional<double> TimeToNextEvent() const;

 protected:
  virtual void WillCancel() {}

 private:
  enum class Pending : uint8_t { kNothing, kPlay, kPause };

  double EndTime() const { return effect_ ? effect_->Timing().EndTime() : 0; }
  std::optional<double> TimeSinceStart() const;
  void Seek(double time);
  void SetPending(Pending pending);
  void UpdateFinishedState(bool did_seek, bool notifies_at_once = false);
  void NotifyFinished();
  void QueuePlaybackEvent(const Atom& type, Nullable<double> current_time);

  Member<AnimationEngine> engine_;
  Member<KeyframeEffect> effect_;
  const Origin origin_;
  uint64_t order_;
  DomString id_;
  std::optional<double> start_time_;
  std::optional<double> hold_time_;
  std::optional<double> previous_time_;
  double playback_rate_ = 1;
  Pending pending_ = Pending::kNothing;
  bool has_notified_finish_ = false;
  bool is_removed_ = false;
  bool is_persisted_ = false;
  // Each is made when script first asks for it.
  Member<web::Promise> ready_;
  Member<web::Promise> finished_;
};

}  // namespace bulkhead::animation
