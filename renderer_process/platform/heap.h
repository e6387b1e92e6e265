#pragma once

#include <cppgc/allocation.h>
#include <cppgc/member.h>
#include <cppgc/persistent.h>
#include <cppgc/visitor.h>
#include <v8-object.h>

#include <utility>
#include <vector>

// The DOM lives on cppgc, V8's collector for C++, so a cycle through script objects is collected like any other.
// The stack is scanned, so plain pointers on it are safe. Marking is never interleaved with our code, so Members may
// sit in ordinary containers. A destructor must not touch another collected object, which may be gone already.
namespace bulkhead {

using cppgc::Member;      // In a collected object, whose Trace() must visit it.
using cppgc::Persistent;  // Anywhere else, as in a task. It keeps its object alive.
using cppgc::Visitor;
using cppgc::WeakMember;  // These two turn null when the object is collected.
using cppgc::WeakPersistent;

class GcObject : public v8::Object::Wrappable {
 public:
  void Trace(Visitor*) const override {}
};

// The heap of this thread. Whoever owns that heap sets it.
inline constinit thread_local cppgc::AllocationHandle* current_heap = nullptr;

template <typename T, typename... Arguments>
T* Make(Arguments&&... arguments) {
  return cppgc::MakeGarbageCollected<T>(*current_heap, std::forward<Arguments>(arguments)...);
}

template <typename Range>
void TraceAll(Visitor* visitor, const Range& members) {
  for (const auto& member : members) visitor->Trace(member);
}

// A temporary list of collected objects. The stack scan would not look inside a std::vector's buffer.
template <typename T>
class RootedVector {
 public:
  std::vector<Member<T>>& Items() { return holder_->items; }
  const std::vector<Member<T>>& Items() const { return holder_->items; }

  void push_back(T* item) { Items().emplace_back(item); }
  void pop_back() { Items().pop_back(); }
  void clear() { Items().clear(); }
  void reserve(size_t count) { Items().reserve(count); }
  size_t size() const { return Items().size(); }
  bool empty() const { return Items().empty(); }
  T* operator[](size_t index) const { return Items()[index].Get(); }
  T* back() const { return Items().back().Get(); }
  auto begin() const { return Items().begin(); }
  auto end() const { return Items().end(); }

  RootedVector() = default;
  RootedVector(RootedVector&&) noexcept = default;
  RootedVector& operator=(RootedVector&&) noexcept = default;

 private:
  struct Holder final : GcObject {
    void Trace(Visitor* visitor) const override { TraceAll(visitor, items); }
    std::vector<Member<T>> items;
  };

  Persistent<Holder> holder_ = Make<Holder>();
};

}  // namespace bulkhead
