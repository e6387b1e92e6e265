#pragma once

#include <cstddef>

namespace bulkhead::dom {

// [CEReactions]: the reactions that are enqueued while it lives run as it ends. The standard's stack of queues is one
// list here, and a scope is a place in it. Reactions outside any scope run in a microtask.
// https://html.spec.whatwg.org/#custom-element-reactions-stack
class ReactionScope {
 public:
  ReactionScope() = default;
  ~ReactionScope() {
    if (queued_elements > start_) [[unlikely]]
      InvokeFrom(start_);
  }
  ReactionScope(const ReactionScope&) = delete;
  ReactionScope& operator=(const ReactionScope&) = delete;

  // For reactions.cc.
  static void InvokeFrom(size_t start);
  static inline constinit thread_local size_t queued_elements = 0;

 private:
  size_t start_ = queued_elements;
};

}  // namespace bulkhead::dom
