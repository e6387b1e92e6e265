#pragma once

#include <deque>
#include <optional>
#include <string_view>

#include "renderer_process/dom/events/event_target.h"
#include "renderer_process/web/messaging/serialized_value.h"
#include "renderer_process/web/script_realm.h"

namespace bulkhead::web {

// Both ends of a channel are on one thread, so a message goes straight into the other end's queue.
// https://html.spec.whatwg.org/multipage/web-messaging.html#message-ports
class MessagePort final : public dom::EventTarget {
 public:
  explicit MessagePort(GlobalScope& global);

  std::string_view InterfaceName() const override { return "MessagePort"; }
  void Trace(Visitor* visitor) const override;

  void PostMessage(ScriptRealm& realm, ScriptValue& message, std::optional<ScriptValue*> transfer);
  void Start();
  void Close();

  void Entangle(MessagePort& other);
  bool CanBeTransferred() const { return !detached_ && !sending_; }
  // Hands the channel and the waiting messages to a new port.
  MessagePort& Transfer();

 private:
  void PostDelivery();
  void DeliverNext();

  Member<GlobalScope> global_;
  Member<MessagePort> other_end_;
  std::deque<Member<SerializedValue>> messages_;
  bool started_ = false;
  bool sending_ = false;
  bool detached_ = false;
};

// https://html.spec.whatwg.org/multipage/web-messaging.html#message-channels
class MessageChannel final : public ScriptObject {
 public:
  explicit MessageChannel(ScriptRealm& realm);

  std::string_view InterfaceName() const override { return "MessageChannel"; }
  void Trace(Visitor* visitor) const override;

  MessagePort* Port1() const { return port1_.Get(); }
  MessagePort* Port2() const { return port2_.Get(); }

 private:
  Member<MessagePort> port1_;
  Member<MessagePort> port2_;
};

}  // namespace bulkhead::web
