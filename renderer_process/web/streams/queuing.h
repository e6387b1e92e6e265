#pragma once

// What readable, writable and transform streams share. https://streams.spec.whatwg.org/#qs

#include <deque>
#include <optional>

#include "renderer_process/web/reactions.h"

namespace bulkhead::web {

// An argument that must be callable.
struct ScriptFunction {
  ScriptValue* value = nullptr;
};

// A method of an underlying source, a sink or a transformer, which may be absent.
class ScriptMethod {
 public:
  ScriptMethod(ScriptValue* object, ScriptFunction function) : object_(object), function_(function.value) {}
  void Trace(Visitor* visitor) const {
    visitor->Trace(object_);
    visitor->Trace(function_);
  }

  explicit operator bool() const { return function_ != nullptr; }
  Completion Call(ScriptRealm& realm, std::initializer_list<ScriptValue*> arguments) const {
    return function_ ? realm.Call(*function_, object_, arguments) : nullptr;
  }

 private:
  Member<ScriptValue> object_;
  Member<ScriptValue> function_;
};

struct QueuingStrategy {
  // Gives the high-water mark. https://streams.spec.whatwg.org/#validate-and-normalize-high-water-mark
  DomResult<double> HighWaterMarkOr(double fallback) const;

  std::optional<double> high_water_mark = {};
  ScriptFunction size = {};
};

// https://streams.spec.whatwg.org/#queue-with-sizes
class SizedQueue {
 public:
  SizedQueue(double high_water_mark, ScriptFunction size) : high_water_mark_(high_water_mark), size_(size.value) {}
  void Trace(Visitor* visitor) const;

  // Asks the strategy, which may throw.
  std::expected<double, ScriptValue*> SizeOf(ScriptRealm& realm, ScriptValue& chunk) const;
  // Fails with a RangeError for a size that is negative or not finite.
  Completion Push(ScriptRealm& realm, ScriptValue* chunk, double size);
  ScriptValue* Front() const { return entries_.front().chunk; }
  ScriptValue* Pop();
  // Puts back what is left of a chunk.
  void PushFront(ScriptValue& chunk, double size);
  void Clear();

  bool empty() const { return entries_.empty(); }
  double TotalSize() const { return total_size_; }
  double DesiredSize() const { return high_water_mark_ - total_size_; }

 private:
  struct Entry {
    Member<ScriptValue> chunk;
    double size;
  };

  double high_water_mark_;
  Member<ScriptValue> size_;
  std::deque<Entry> entries_;
  double total_size_ = 0;
};

// CountQueuingStrategy and ByteLengthQueuingStrategy.
template <bool kCountsBytes>
class BuiltInQueuingStrategy final : public ScriptObject {
 public:
  explicit BuiltInQueuingStrategy(double high_water_mark) : high_water_mark_(high_water_mark) {}
  std::string_view InterfaceName() const override {
    return kCountsBytes ? "ByteLengthQueuingStrategy" : "CountQueuingStrategy";
  }
  double HighWaterMark() const { return high_water_mark_; }

 private:
  double high_water_mark_;
};

// Takes the first of a queue of collected objects.
template <typename T>
T& Shift(std::deque<Member<T>>& queue) {
  T& first = *queue.front();
  queue.pop_front();
  return first;
}

// Rejects a promise that nobody need be waiting for. One that has settled is replaced.
void RejectQuietly(ScriptRealm& realm, Member<Promise>& promise, ScriptValue& reason);

}  // namespace bulkhead::web
