#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "renderer_process/dom/events/event.h"
#include "renderer_process/dom/events/event_target.h"
#include "renderer_process/web/messaging/message_port.h"
#include "renderer_process/web/messaging/serialized_value.h"
#include "renderer_process/web/script_realm.h"

namespace bulkhead::web {

struct MessageEventInit : dom::EventInit {
  ScriptValue* data = nullptr;
  DomString last_event_id = {};
  std::string origin = {};
  std::vector<MessagePort*> ports = {};
  dom::EventTarget* source = nullptr;
};

// https://html.spec.whatwg.org/multipage/comms.html#the-messageevent-interface
class MessageEvent final : public dom::Event {
 public:
  MessageEvent(Atom type, const MessageEventInit& init);
  // A `message` event for what was posted, or a `messageerror` event if that cannot be read here.
  explicit MessageEvent(SerializedValue& message, std::string origin = {}, dom::EventTarget* source = nullptr);

  std::string_view InterfaceName() const override { return "MessageEvent"; }
  void Trace(Visitor* visitor) const override;

  // https://html.spec.whatwg.org/multipage/comms.html#dom-messageevent-initmessageevent
  void Initialize(Atom type, std::optional<bool> bubbles, std::optional<bool> cancelable,
                  std::optional<ScriptValue*> data, std::optional<std::string> origin,
                  const std::optional<DomString>& last_event_id, std::optional<dom::EventTarget*> source,
                  const std::optional<std::vector<MessagePort*>>& ports);

  // A posted message is read when it is first asked for, into the realm that asks.
  ScriptValue* Data(ScriptRealm& realm);
  const std::string& GetOrigin() const { return origin_; }
  const DomString& LastEventId() const { return last_event_id_; }
  dom::EventTarget* Source() const { return source_.Get(); }
  const std::vector<Member<MessagePort>>& Ports() const { return ports_; }

 private:
  Member<SerializedValue> message_;
  Member<ScriptValue> data_;
  std::string origin_;
  DomString last_event_id_;
  Member<dom::EventTarget> source_;
  std::vector<Member<MessagePort>> ports_;
};

}  // namespace bulkhead::web
