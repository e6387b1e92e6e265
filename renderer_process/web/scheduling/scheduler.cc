#include "renderer_process/web/scheduling/scheduler.h"

#include <algorithm>
#include <utility>

#include "renderer_process/web/global_scope.h"

namespace bulkhead::web {

using scheduler::TaskSource;

// A task, or with no callback a continuation.
class Scheduler::Entry final : public GcObject {
 public:
  void Trace(Visitor* visitor) const override {
    visitor->Trace(state);
    visitor->Trace(callback);
    visitor->Trace(result);
  }
  size_t WantedQueue() const { return 2 * std::to_underlying(state->Priority()) + (callback ? 1 : 0); }

  Member<SchedulingState> state;
  Member<ScheduledCallback> callback;
  Member<Promise> result;
  uint64_t id = 0;
  uint64_t order = 0;  // When its delay was over.
  std::optional<size_t> queue;
  scheduler::DelayedTaskId delay;
};

// The unfinished tasks of one signal.
class Scheduler::SignalWatch final : public PriorityObserver {
 public:
  SignalWatch(Scheduler& owner, AbortSignal& signal) : owner_(&owner), signal_(&signal) {
    signal.AddAlgorithm(*this);
    if (TaskSignal* source = TaskSignal::From(&signal)) source->AddObserver(*this);
  }
  void Trace(Visitor* visitor) const override {
    visitor->Trace(owner_);
    visitor->Trace(signal_);
    for (const auto& [id, entry] : entries_) visitor->Trace(entry);
  }

  void Add(Entry& entry) { entries_.emplace_hint(entries_.end(), entry.id, &entry); }
  void Remove(const Entry& entry) {
    entries_.erase(entry.id);
    if (!entries_.empty()) return;
    signal_->RemoveAlgorithm(*this);
    if (TaskSignal* source = TaskSignal::From(signal_)) source->RemoveObserver(*this);
    owner_->watches_.erase(signal_.Get());
  }

  void OnAbort(ScriptValue& reason) override {
    while (!entries_.empty()) {
      Entry& entry = *entries_.begin()->second;
      scheduler::EventLoop::Current().CancelDelayed(entry.delay);
      if (entry.queue) owner_->queues_[*entry.queue].erase(entry.order);
      entry.queue.reset();
      entry.delay = {};
      Remove(entry);
      entry.result->Reject(reason);
    }
  }

  void OnPriorityChange() override {
    for (const auto& [id, entry] : entries_) {
      if (!entry->queue || *entry->queue == entry->WantedQueue()) continue;
      owner_->queues_[*entry->queue].erase(entry->order);
      owner_->Enqueue(*entry);
    }
  }

 private:
  Member<Scheduler> owner_;
  Member<AbortSignal> signal_;
  std::map<uint64_t, Member<Entry>> entries_;
};

Scheduler::Scheduler(GlobalScope& global) : global_(&global), idle_callbacks_(global) {}

void Scheduler::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(global_);
  for (const auto& queue : queues_) {
    for (const auto& [order, entry] : queue) visitor->Trace(entry);
  }
  for (const auto& [signal, watch] : watches_) visitor->Trace(watch);
  idle_callbacks_.Trace(visitor);
}

// https://wicg.github.io/scheduling-apis/#schedule-a-posttask-task
DomResult<Promise*> Scheduler::PostTask(ScriptRealm& realm, ScheduledCallback& callback, const PostOptions& options) {
  if (!(options.delay > -1 && options.delay < 0x1p53)) return Fail(DomError::kTypeError, "The delay is out of range.");
  // Beyond thirty years, a deadline could overflow the clock.
  const std::chrono::milliseconds delay(static_cast<int64_t>(std::min(options.delay, 1e12)));
  return &Schedule(realm, *Make<SchedulingState>(options.priority, options.signal), &callback, delay);
}

// https://wicg.github.io/scheduling-apis/#schedule-a-yield-continuation
Promise& Scheduler::Yield(ScriptRealm& realm, SchedulingState* inherited) {
  return Schedule(realm, inherited ? *inherited : *Make<SchedulingState>(std::nullopt, nullptr), nullptr, {});
}

Promise& Scheduler::Schedule(ScriptRealm& realm, SchedulingState& state, ScheduledCallback* callback, TimeDelta delay) {
  Promise& result = realm.NewPromise();
  AbortSignal* signal = state.Signal();
  if (signal && signal->Aborted()) {
    result.Reject(**signal->Reason());
    return result;
  }
  Entry& entry = *Make<Entry>();
  entry.state = &state;
  entry.callback = callback;
  entry.result = &result;
  entry.id = next_order_++;
  if (signal) {
    if (!watches_.contains(signal)) watches_.emplace(signal, Make<SignalWatch>(*this, *signal));
    watches_[signal]->Add(entry);
  }
  if (delay == TimeDelta::zero()) {
    Enqueue(entry);
    return result;
  }
  // Joining a queue must not itself wait behind tasks that this one outranks.
  entry.delay =
      global_->Tasks().PostDelayed(TaskSource::kUserBlockingContinuation, delay, [this, entry = Persistent(&entry)] {
        if (entry->delay.sequence != 0) Enqueue(*entry);
      });
  return result;
}

void Scheduler::Enqueue(Entry& entry) {
  if (entry.order == 0) entry.order = next_order_++;
  const size_t queue = entry.queue.emplace(entry.WantedQueue());
  queues_[queue].emplace(entry.order, &entry);
  const auto source = static_cast<TaskSource>(std::to_underlying(TaskSource::kUserBlockingContinuation) + queue);
  global_->Tasks().Post(source, [this, queue] { RunFirst(queue); });
}

void Scheduler::RunFirst(size_t queue) {
  if (queues_[queue].empty()) return;
  Entry& entry = *queues_[queue].extract(queues_[queue].begin()).mapped();
  entry.queue.reset();
  if (entry.callback) {
    entry.callback->Invoke(*entry.state, nullptr, entry.result);
  } else {
    entry.result->Resolve(entry.result->GetRealm().Undefined());
  }
  Forget(entry);
}

void Scheduler::Forget(Entry& entry) {
  if (const auto watch = watches_.find(entry.state->Signal()); watch != watches_.end()) watch->second->Remove(entry);
}

}  // namespace bulkhead::web
