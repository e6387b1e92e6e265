#pragma once

#include <optional>
#include <string_view>
#include <utility>

#include "renderer_process/dom/events/event.h"

namespace bulkhead::web {

struct PromiseRejectionEventInit : dom::EventInit {
  ScriptValue* promise = nullptr;
  ScriptValue* reason = nullptr;
};

// https://html.spec.whatwg.org/multipage/webappapis.html#the-promiserejectionevent-interface
class PromiseRejectionEvent final : public dom::Event {
 public:
  PromiseRejectionEvent(Atom type, const PromiseRejectionEventInit& init)
      : Event(std::move(type), init), promise_(init.promise), reason_(init.reason) {}

  std::string_view InterfaceName() const override { return "PromiseRejectionEvent"; }
  void Trace(Visitor* visitor) const override {
    Event::Trace(visitor);
    visitor->Trace(promise_);
    visitor->Trace(reason_);
  }

  ScriptValue* GetPromise() const { return promise_.Get(); }
  std::optional<ScriptValue*> Reason() const { return reason_ ? std::optional(reason_.Get()) : std::nullopt; }

 private:
  Member<ScriptValue> promise_;
  Member<ScriptValue> reason_;
};

}  // namespace bulkhead::web
