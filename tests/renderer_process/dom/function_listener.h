#pragma once

#include <functional>
#include <utility>

#include "renderer_process/dom/events/event_target.h"

namespace bulkhead::testing {

class FunctionListener final : public dom::EventListener {
 public:
  explicit FunctionListener(std::function<void(dom::Event&)> function) : function_(std::move(function)) {}
  void HandleEvent(dom::Event& event) override { function_(event); }

 private:
  std::function<void(dom::Event&)> function_;
};

inline void Listen(dom::EventTarget& target, const Atom& type, std::function<void(dom::Event&)> function) {
  target.AddEventListener(type, Make<FunctionListener>(std::move(function)));
}

}  // namespace bulkhead::testing
