#include "renderer_process/web/streams/queuing.h"

#include <algorithm>
#include <cmath>

namespace bulkhead::web {

DomResult<double> QueuingStrategy::HighWaterMarkOr(double fallback) const {
  if (const double mark = high_water_mark.value_or(fallback); mark >= 0) return mark;
  return Fail(DomError::kRangeError, "A highWaterMark must be a number that is not negative.");
}

void SizedQueue::Trace(Visitor* visitor) const {
  visitor->Trace(size_);
  for (const Entry& entry : entries_) visitor->Trace(entry.chunk);
}

std::expected<double, ScriptValue*> SizedQueue::SizeOf(ScriptRealm& realm, ScriptValue& chunk) const {
  if (!size_) return 1;
  return realm.Call(*size_, nullptr, {&chunk}).and_then([&](ScriptValue* size) { return realm.ToNumber(*size); });
}

Completion SizedQueue::Push(ScriptRealm& realm, ScriptValue* chunk, double size) {
  if (size < 0 || !std::isfinite(size)) {
    return std::unexpected(&realm.NewError({DomError::kRangeError, "A chunk's size must be finite and not negative."}));
  }
  entries_.push_back({chunk, size});
  total_size_ += size;
  return nullptr;
}

ScriptValue* SizedQueue::Pop() {
  ScriptValue* chunk = Front();
  total_size_ = std::max(0.0, total_size_ - entries_.front().size);  // Rounding could make it negative.
  entries_.pop_front();
  return chunk;
}

void SizedQueue::PushFront(ScriptValue& chunk, double size) {
  entries_.push_front({&chunk, size});
  total_size_ += size;
}

void SizedQueue::Clear() {
  entries_.clear();
  total_size_ = 0;
}

void RejectQuietly(ScriptRealm& realm, Member<Promise>& promise, ScriptValue& reason) {
  if (!promise || !promise->IsPending()) promise = &realm.NewPromise();
  promise->MarkAsHandled();
  promise->Reject(reason);
}

}  // namespace bulkhead::web
