#include "renderer_process/animation/animation.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "renderer_process/animation/animation_engine.h"
#include "renderer_process/animation/animation_events.h"
#include "renderer_process/scheduler/event_loop.h"

namespace bulkhead::animation {
namespace {

std::unexpected<DomError> HasNoEnd() {
  return std::unexpected(DomError(DomError::kInvalidState, "The animation has no end to go to."));
}

void ResolveWith(web::Promise* promise, Animation& animation) {
  if (promise && promise->IsPending()) promise->Resolve(promise->GetRealm().NewValue(animation));
}

void Abort(Member<web::Promise>& promise) {
  if (web::Promise* aborted = promise.Release(); aborted && aborted->IsPending()) {
    aborted->MarkAsHandled();
    aborted->Reject(aborted->GetRealm().NewError({DomError::kAbort, "The animation was canceled."}));
  }
}

}  // namespace

Animation::Animation(AnimationEngine& engine, KeyframeEffect* effect, Origin origin)
    : engine_(&engine), origin_(origin), order_(engine.NextOrder()) {
  SetEffect(effect);
}

void Animation::Trace(Visitor* visitor) const {
  EventTarget::Trace(visitor);
  visitor->Trace(engine_);
  visitor->Trace(effect_);
  visitor->Trace(ready_);
  visitor->Trace(finished_);
}

// https://drafts.csswg.org/web-animations-1/#setting-the-associated-effect
void Animation::SetEffect(KeyframeEffect* effect) {
  if (effect == effect_) return;
  if (effect && effect->GetAnimation()) effect->GetAnimation()->SetEffect(nullptr);
  if (effect_) {
    engine_->Withdraw(*this);
    effect_->SetAnimation(nullptr);
  }
  effect_ = effect;
  if (effect) effect->SetAnimation(this);
  if (GetState() != State::kIdle) UpdateFinishedState(false);
}

std::optional<double> Animation::TimeSinceStart() const {
  return start_time_.transform([this](double start) { return (engine_->CurrentTime() - start) * playback_rate_; });
}

// https://drafts.csswg.org/web-animations-1/#the-current-time-of-an-animation
Nullable<double> Animation::CurrentTime() const {
  if (hold_time_ || !start_time_) return hold_time_;
  // Between frames it may have run past its end, where the next frame will hold it.
  const double time = *TimeSinceStart();
  const double before = previous_time_.value_or(time);
  return playback_rate_ > 0 ? std::min(time, std::max(before, EndTime())) : std::max(time, std::min(before, 0.0));
}

// https://drafts.csswg.org/web-animations-1/#silently-set-the-current-time
void Animation::Seek(double time) {
  if (hold_time_ || !start_time_ || playback_rate_ == 0) {
    hold_time_ = time;
  } else {
    start_time_ = engine_->CurrentTime() - time / playback_rate_;
  }
  previous_time_.reset();
}

// https://drafts.csswg.org/web-animations-1/#set-the-current-time
DomResult<void> Animation::SetCurrentTime(Nullable<double> time) {
  if (!time && !CurrentTime()) return {};
  if (!time || !std::isfinite(*time))
    return std::unexpected(DomError(DomError::kTypeError, "The time must be finite."));
  Seek(*time);
  if (pending_ == Pending::kPause) {
    hold_time_ = time;
    start_time_.reset();
    SetPending(Pending::kNothing);
  }
  UpdateFinishedState(true);
  return {};
}

// https://drafts.csswg.org/web-animations-1/#set-the-start-time
void Animation::SetStartTime(Nullable<double> time) {
  if (time && !std::isfinite(*time)) return;
  if (!time) hold_time_ = CurrentTime();
  if (time && playback_rate_ != 0) hold_time_.reset();
  start_time_ = time;
  previous_time_.reset();
  SetPending(Pending::kNothing);
  UpdateFinishedState(true);
}

// https://drafts.csswg.org/web-animations-1/#set-the-playback-rate
void Animation::SetPlaybackRate(double rate) {
  if (!std::isfinite(rate)) return;
  const Nullable<double> time = CurrentTime();
  playback_rate_ = rate;
  if (time) std::ignore = SetCurrentTime(time);
}

// https://drafts.csswg.org/web-animations-1/#play-states
Animation::State Animation::GetState() const {
  const std::optional<double> time = CurrentTime();
  if (!time && !start_time_ && !IsPending()) return State::kIdle;
  if (pending_ == Pending::kPause || (!start_time_ && !IsPending())) return State::kPaused;
  const bool is_at_end = time && (playback_rate_ > 0 ? *time >= EndTime() : playback_rate_ < 0 && *time <= 0);
  return is_at_end ? State::kFinished : State::kRunning;
}

std::string_view Animation::PlayState() const {
  return std::array{"idle", "running", "paused", "finished"}[std::to_underlying(GetState())];
}

// https://drafts.csswg.org/web-animations-1/#relevant-animations-section
bool Animation::IsRelevant() const {
  if (!effect_ || is_removed_) return false;
  const TimingSample sample = effect_->Sample();
  return sample.progress || (sample.phase == AnimationPhase::kBefore && playback_rate_ > 0) ||
         (sample.phase == AnimationPhase::kAfter && playback_rate_ < 0);
}

web::Promise& Animation::Ready(web::ScriptRealm& realm) {
  if (!ready_) ready_ = &realm.NewPromise();
  if (!IsPending()) ResolveWith(ready_, *this);
  return *ready_;
}

web::Promise& Animation::Finished(web::ScriptRealm& realm) {
  if (!finished_) finished_ = &realm.NewPromise();
  if (has_notified_finish_) ResolveWith(finished_, *this);
  return *finished_;
}

void Animation::SetPending(Pending pending) {
  if (!IsPending() && pending != Pending::kNothing) ready_ = nullptr;
  pending_ = pending;
  if (!IsPending()) ResolveWith(ready_, *this);
}

// https://drafts.csswg.org/web-animations-1/#playing-an-animation-section
DomResult<void> Animation::Play() {
  const std::optional<double> time = CurrentTime();
  const double end = EndTime();
  if (playback_rate_ < 0 && (!time || *time <= 0 || *time > end)) {
    if (std::isinf(end)) return HasNoEnd();
    hold_time_ = end;
  } else if (!time || (playback_rate_ > 0 && (*time < 0 || *time >= end))) {
    hold_time_ = 0;
  }
  if (!hold_time_ && pending_ != Pending::kPause) return {};
  if (hold_time_) start_time_.reset();
  SetPending(Pending::kPlay);
  UpdateFinishedState(false);
  return {};
}

// https://drafts.csswg.org/web-animations-1/#pausing-an-animation-section
DomResult<void> Animation::Pause() {
  if (GetState() == State::kPaused) return {};
  if (!CurrentTime()) {
    if (playback_rate_ < 0 && std::isinf(EndTime())) return HasNoEnd();
    hold_time_ = playback_rate_ < 0 ? EndTime() : 0;
  }
  SetPending(Pending::kPause);
  UpdateFinishedState(false);
  return {};
}

// https://drafts.csswg.org/web-animations-1/#finishing-an-animation-section
DomResult<void> Animation::Finish() {
  if (playback_rate_ == 0 || (playback_rate_ > 0 && std::isinf(EndTime()))) return HasNoEnd();
  hold_time_ = playback_rate_ > 0 ? EndTime() : 0;
  start_time_ = engine_->CurrentTime() - *hold_time_ / playback_rate_;
  SetPending(Pending::kNothing);
  UpdateFinishedState(true, true);
  return {};
}

// Departure: the new rate applies at once, as it does for updatePlaybackRate(), and not at the next frame.
// https://drafts.csswg.org/web-animations-1/#reversing-an-animation-section
DomResult<void> Animation::Reverse() {
  const std::optional<double> time = CurrentTime();
  if (playback_rate_ > 0 && std::isinf(EndTime()) && time.value_or(0) <= 0) return HasNoEnd();
  hold_time_ = time;
  playback_rate_ = -playback_rate_;
  return Play();
}

// https://drafts.csswg.org/web-animations-1/#canceling-an-animation-section
void Animation::Cancel() {
  if (GetState() == State::kIdle) return;
  WillCancel();
  if (std::exchange(pending_, Pending::kNothing) != Pending::kNothing) Abort(ready_);
  Abort(finished_);
  QueuePlaybackEvent("cancel"_name, {});
  hold_time_.reset();
  start_time_.reset();
  UpdateFinishedState(false);
}

void Animation::Persist() {
  is_persisted_ = true;
  if (std::exchange(is_removed_, false)) engine_->AnimationChanged(*this);
}

void Animation::RemoveUnlessPersisted() {
  if (is_persisted_) return;
  is_removed_ = true;
  QueuePlaybackEvent("remove"_name, CurrentTime());
  engine_->AnimationChanged(*this);
}

void Animation::Tick() {
  if (pending_ == Pending::kPlay && hold_time_) {
    start_time_ = engine_->CurrentTime() - (playback_rate_ == 0 ? 0 : *hold_time_ / playback_rate_);
    if (playback_rate_ != 0) hold_time_.reset();
  } else if (pending_ == Pending::kPause) {
    hold_time_ = CurrentTime();
    start_time_.reset();
  }
  SetPending(Pending::kNothing);
  UpdateFinishedState(false, true);
}

std::optional<double> Animation::TimeToNextEvent() const {
  if (IsPending()) return 0;
  if (GetState() != State::kRunning || playback_rate_ == 0) return std::nullopt;
  return ((playback_rate_ > 0 ? EndTime() : 0) - *CurrentTime()) / playback_rate_;
}

// https://drafts.csswg.org/web-animations-1/#updating-the-finished-state
void Animation::UpdateFinishedState(bool did_seek, bool notifies_at_once) {
  if (start_time_ && !IsPending() && playback_rate_ != 0) {
    const double time = did_seek && hold_time_ ? *hold_time_ : *TimeSinceStart();
    if (playback_rate_ > 0 && time >= EndTime()) {
      hold_time_ = did_seek ? time : std::max(previous_time_.value_or(0), EndTime());
    } else if (playback_rate_ < 0 && time <= 0) {
      hold_time_ = did_seek ? time : std::min(previous_time_.value_or(0), 0.0);
    } else {
      start_time_ = did_seek && hold_time_ ? engine_->CurrentTime() - time / playback_rate_ : start_time_;
      hold_time_.reset();
    }
  }
  previous_time_ = CurrentTime();
  if (GetState() != State::kFinished) {
    if (std::exchange(has_notified_finish_, false)) finished_ = nullptr;
  } else if (notifies_at_once) {
    NotifyFinished();
  } else if (!has_notified_finish_) {
    scheduler::EventLoop::Current().QueueMicrotask([self = Persistent<Animation>(this)] { self->NotifyFinished(); });
  }
  engine_->AnimationChanged(*this);
}

// https://drafts.csswg.org/web-animations-1/#finish-notification-steps
void Animation::NotifyFinished() {
  if (GetState() != State::kFinished || std::exchange(has_notified_finish_, true)) return;
  ResolveWith(finished_, *this);
  QueuePlaybackEvent("finish"_name, CurrentTime());
}

void Animation::QueuePlaybackEvent(const Atom& type, Nullable<double> current_time) {
  const double now = engine_->CurrentTime();
  const bool is_due_at_end = type == "finish"_name && start_time_ && playback_rate_ > 0;
  engine_->QueueEvent(*this, *Make<PlaybackEvent>(type, PlaybackEventInit{{}, current_time, now}),
                      is_due_at_end ? *start_time_ + EndTime() / playback_rate_ : now);
}

}  // namespace bulkhead::animation
