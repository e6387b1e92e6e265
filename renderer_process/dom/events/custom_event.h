#pragma once

#include <optional>
#include <string_view>
#include <utility>

#include "renderer_process/dom/events/event.h"

namespace bulkhead::dom {

struct CustomEventInit : EventInit {
  ScriptValue* detail = nullptr;
};

// https://dom.spec.whatwg.org/#interface-customevent
class CustomEvent final : public Event {
 public:
  explicit CustomEvent(Atom type, const CustomEventInit& init = {})
      : Event(std::move(type), init), detail_(init.detail) {}

  std::string_view InterfaceName() const override { return "CustomEvent"; }
  void Trace(Visitor* visitor) const override {
    Event::Trace(visitor);
    visitor->Trace(detail_);
  }

  ScriptValue* Detail() const { return detail_.Get(); }
  void InitCustomEvent(Atom type, std::optional<bool> bubbles, std::optional<bool> cancelable,
                       std::optional<ScriptValue*> detail) {
    if (IsBeingDispatched()) return;
    InitEvent(std::move(type), bubbles, cancelable);
    detail_ = detail.value_or(nullptr);
  }

 private:
  Member<ScriptValue> detail_;
};

}  // namespace bulkhead::dom
