#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "renderer_process/dom/events/event.h"
#include "renderer_process/platform/atom.h"
#include "renderer_process/platform/dom_error.h"
#include "renderer_process/platform/dom_string.h"
#include "renderer_process/platform/heap.h"
#include "renderer_process/platform/script_object.h"

namespace bulkhead::dom {

class Element;
class EventListenerList;

// What an event is delivered to. The bindings implement it twice: for the callbacks of addEventListener(), and for
// event handlers such as onclick, whose return value can cancel the event.
class EventListener : public GcObject {
 public:
  // Reports a script's exception itself, so that dispatch goes on.
  virtual void HandleEvent(Event& event) = 0;
  // Whether both stand for the same script object.
  virtual bool Equals(const EventListener& other) const { return this == &other; }
  // The same for those that are equal.
  virtual size_t Hash() const { return std::hash<const void*>()(this); }
  virtual bool IsScript() const { return false; }
};

struct ListenerOptions {
  bool capture = false;
  bool once = false;
  bool passive = false;
};

// https://dom.spec.whatwg.org/#interface-eventtarget
class EventTarget : public ScriptObject {
 public:
  EventTarget() = default;

  std::string_view InterfaceName() const override { return "EventTarget"; }
  void Trace(Visitor* visitor) const override;

  void AddEventListener(Atom type, EventListener* listener, const ListenerOptions& options = {});
  void RemoveEventListener(Atom type, EventListener* listener, bool capture = false);
  // Removes this very object, and not one that only equals it.
  void RemoveExactListener(const Atom& type, const EventListener& listener);
  void RemoveAllEventListeners();
  bool HasEventListeners(const Atom& type) const;

  // dispatchEvent(), as script calls it. All of these return false if a listener canceled the event.
  DomResult<bool> DispatchEvent(Event& event);
  // Dispatches an event of the browser's own, which is trusted. The window's load event names the document as its
  // target, through `target_override`.
  bool FireEvent(Event& event, EventTarget* target_override = nullptr);
  bool FireEvent(Atom type, const EventInit& init = {});

  // https://html.spec.whatwg.org/#event-handler-attributes; `type` is "click" for onclick.
  EventListener* EventHandler(Atom type);
  void SetEventHandler(Atom type, EventListener* handler);
  // The text of one of `owner`'s attributes, compiled when first needed.
  void SetEventHandlerSource(Atom type, Element& owner, DomString source);

  virtual bool IsNode() const { return false; }

 protected:
  // https://dom.spec.whatwg.org/#get-the-parent
  virtual EventTarget* ParentForEvent(const Event&) const { return nullptr; }

  // https://dom.spec.whatwg.org/#eventtarget-activation-behavior: what a click does by default. WillActivate() runs
  // before the listeners, and then either Activate() or, if they canceled the click, CancelActivation().
  virtual bool HasActivationBehavior() const { return false; }
  virtual void WillActivate() {}
  virtual void Activate(Event&) {}
  virtual void CancelActivation() {}

 private:
  friend class EventDispatcher;

  EventListenerList& EnsureListeners();

  Member<EventListenerList> listeners_;
};

}  // namespace bulkhead::dom
