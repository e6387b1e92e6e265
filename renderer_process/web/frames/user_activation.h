#pragma once

#include <chrono>
#include <optional>

#include "renderer_process/platform/script_object.h"
#include "renderer_process/scheduler/event_loop.h"

namespace bulkhead::web {

// Whether a window has had a click or a key. For what it grants, the browser keeps its own count.
// https://html.spec.whatwg.org/multipage/interaction.html#tracking-user-activation
class UserActivation final : public ScriptObject {
 public:
  std::string_view InterfaceName() const override { return "UserActivation"; }

  void Activate() {
    last_ = scheduler::EventLoop::Current().Now();
    is_consumed_ = false;
  }
  void Consume() { is_consumed_ = true; }
  bool HasBeenActive() const { return last_.has_value(); }
  bool IsActive() const {
    return last_ && !is_consumed_ && scheduler::EventLoop::Current().Now() - *last_ < kTransientDuration;
  }

 private:
  static constexpr std::chrono::seconds kTransientDuration{5};

  std::optional<TimeTicks> last_;
  bool is_consumed_ = false;
};

}  // namespace bulkhead::web
