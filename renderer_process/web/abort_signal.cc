#include "renderer_process/web/abort_signal.h"

#include <algorithm>
#include <utility>

#include "renderer_process/web/global_scope.h"

namespace bulkhead::web {
namespace {

class ListenerRemoval final : public AbortAlgorithm {
 public:
  ListenerRemoval(dom::EventTarget& target, Atom type, dom::EventListener& listener)
      : target_(&target), type_(std::move(type)), listener_(&listener) {}

  void Trace(Visitor* visitor) const override {
    visitor->Trace(target_);
    visitor->Trace(listener_);
  }
  void OnAbort(ScriptValue&) override {
    if (target_ && listener_) target_->RemoveExactListener(type_, *listener_);
  }

 private:
  WeakMember<dom::EventTarget> target_;
  Atom type_;
  WeakMember<dom::EventListener> listener_;
};

}  // namespace

AbortSignal& AbortSignal::AlreadyAborted(ScriptRealm& realm, std::optional<ScriptValue*> reason) {
  AbortSignal& signal = *Make<AbortSignal>();
  signal.SignalAbort(realm, reason);
  return signal;
}

DomResult<AbortSignal*> AbortSignal::Timeout(ScriptRealm& realm, double milliseconds) {
  if (!(milliseconds >= 0 && milliseconds < 0x1p53)) return Fail(DomError::kTypeError, "The delay is out of range.");
  // Beyond thirty years, a deadline could overflow the clock.
  const std::chrono::milliseconds delay(static_cast<int64_t>(std::min(milliseconds, 1e12)));
  auto* signal = Make<AbortSignal>();
  realm.Global().Tasks().PostDelayed(
      scheduler::TaskSource::kTimer, delay, [signal = Persistent(signal), realm = Persistent(&realm)] {
        signal->SignalAbort(*realm, &realm->NewError({DomError::kTimeout, "signal timed out"}));
      });
  return signal;
}

AbortSignal& AbortSignal::Any(const std::vector<AbortSignal*>& signals) {
  AbortSignal& result = *Make<AbortSignal>();
  result.AbortWithAnyOf(signals);
  return result;
}

// https://dom.spec.whatwg.org/#create-a-dependent-abort-signal
void AbortSignal::AbortWithAnyOf(const std::vector<AbortSignal*>& signals) {
  if (const auto aborted = std::ranges::find_if(signals, &AbortSignal::Aborted); aborted != signals.end()) {
    reason_ = (*aborted)->reason_;
    return;
  }
  for (AbortSignal* signal : signals) {
    if (signal->sources_.empty()) signal->AddDependent(*this);
    for (AbortSignal* source : signal->sources_) {
      if (source) source->AddDependent(*this);
    }
  }
}

void AbortSignal::AddDependent(AbortSignal& dependent) {
  if (!dependents_.empty() && dependents_.back() == &dependent) return;
  dependents_.emplace_back(&dependent);
  dependent.sources_.emplace_back(this);
}

void AbortSignal::Trace(Visitor* visitor) const {
  EventTarget::Trace(visitor);
  visitor->Trace(reason_);
  TraceAll(visitor, algorithms_);
  TraceAll(visitor, sources_);
  TraceAll(visitor, dependents_);
}

void AbortSignal::ThrowIfAborted(ScriptRealm& realm) const {
  if (reason_) realm.Throw(*reason_);
}

void AbortSignal::RemoveListenerOnAbort(dom::EventTarget& target, Atom type, dom::EventListener& listener) {
  AddAlgorithm(*Make<ListenerRemoval>(target, std::move(type), listener));
}

// https://dom.spec.whatwg.org/#abortsignal-signal-abort
void AbortSignal::SignalAbort(ScriptRealm& realm, std::optional<ScriptValue*> reason) {
  if (Aborted()) return;
  reason_ = reason.value_or(nullptr);
  if (!reason_) reason_ = &realm.NewError({DomError::kAbort, "signal is aborted without reason"});
  // 3-4. Every dependent is aborted before any listener hears of it.
  std::erase_if(dependents_, [](const Member<AbortSignal>& dependent) { return dependent->Aborted(); });
  for (AbortSignal* dependent : dependents_) dependent->reason_ = reason_;
  RunAbortSteps();
  for (AbortSignal* dependent : dependents_) dependent->RunAbortSteps();
  dependents_.clear();
}

void AbortSignal::RunAbortSteps() {
  RootedVector<AbortAlgorithm> algorithms;
  algorithms.Items().swap(algorithms_);
  for (AbortAlgorithm* algorithm : algorithms) algorithm->OnAbort(*reason_);
  FireEvent("abort"_name);
}

void AbortController::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(signal_);
}

}  // namespace bulkhead::web
