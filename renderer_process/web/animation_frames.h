#pragma once

#include <cstdint>
#include <map>

#include "renderer_process/platform/heap.h"
#include "renderer_process/platform/script_object.h"

namespace bulkhead::web {

// https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#animation-frames
class AnimationFrames {
 public:
  using FrameCallback = Callback<void(double)>;

  void Trace(Visitor* visitor) const {
    for (const auto& [handle, callback] : callbacks_) visitor->Trace(callback);
  }

  uint32_t Request(FrameCallback& callback) {
    callbacks_.emplace_hint(callbacks_.end(), ++last_handle_, &callback);
    return last_handle_;
  }
  void Cancel(uint32_t handle) { callbacks_.erase(handle); }
  void CancelAll() { callbacks_.clear(); }

  // What the callbacks request meanwhile waits for the next frame.
  void Run(double time) {
    const uint32_t last = last_handle_;
    while (!callbacks_.empty() && callbacks_.begin()->first <= last) {
      FrameCallback* callback = callbacks_.extract(callbacks_.begin()).mapped();
      callback->Invoke(nullptr, time);
    }
  }

 private:
  std::map<uint32_t, Member<FrameCallback>> callbacks_;
  uint32_t last_handle_ = 0;
};

}  // namespace bulkhead::web
