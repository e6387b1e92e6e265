#pragma once

#include "renderer_process/dom/element.h"
#include "renderer_process/dom/events/event.h"
#include "renderer_process/dom/shadow_root.h"

namespace bulkhead::html {

struct CommandEventInit : dom::EventInit {
  dom::Element* source = nullptr;
  DomString command = {};
};

// https://html.spec.whatwg.org/#the-commandevent-interface
class CommandEvent final : public dom::Event {
 public:
  CommandEvent(Atom type, const CommandEventInit& init)
      : Event(std::move(type), init), source_(init.source), command_(init.command) {}

  std::string_view InterfaceName() const override { return "CommandEvent"; }
  void Trace(Visitor* visitor) const override {
    Event::Trace(visitor);
    visitor->Trace(source_);
  }

  dom::Node* Source() const {
    const auto* viewer =
        CurrentTarget() && CurrentTarget()->IsNode() ? static_cast<dom::Node*>(CurrentTarget()) : nullptr;
    return source_ ? &dom::Retarget(*source_, viewer) : nullptr;
  }
  const DomString& Command() const { return command_; }

 private:
  Member<dom::Element> source_;
  DomString command_;
};

}  // namespace bulkhead::html
