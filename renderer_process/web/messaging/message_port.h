#pragma once

#include <deque>
#include <optional>

#include "renderer_process/dom/events/event_target.h"
#include "renderer_process/web/mailbox.h"
#include "renderer_process/web/messaging/serialized_value.h"
#include "renderer_process/web/script_realm.h"

namespace bulkhead::web {

// While both ends of a channel are on one thread, a message goes straight into the other end's queue. When one of them
// leaves, a pipe joins them instead. https://html.spec.whatwg.org/multipage/web-messaging.html#message-ports
class MessagePort final : public dom::EventTarget {
 public:
  // A worker's own port is hidden, and fires its events at `event_target`.
  explicit MessagePort(GlobalScope& global, PortEnd pipe = {}, dom::EventTarget* event_target = nullptr);
  std::string_view InterfaceName() const override { return "MessagePort"; }
  void Trace(Visitor* visitor) const override;

  void PostMessage(ScriptRealm& realm, ScriptValue& message, std::optional<ScriptValue*> transfer);
  void Start();
  // The same, for the port that script of `realm` has been handed, which is that realm's from now on.
  void StartIn(ScriptRealm& realm);
  void Close();

  void Entangle(MessagePort& other);
  bool CanBeTransferred() const { return !detached_ && !sending_; }
  // These two hand over the channel and the waiting messages: to a new port of this thread, or to another thread.
  MessagePort& Transfer();
  PortEnd Disentangle();

 private:
  void Listen();
  void StopListening();
  void PostDelivery();
  void DeliverNext();
  SerializedValue* TakeNext();

  Member<GlobalScope> global_;
  Member<dom::EventTarget> event_target_;
  Member<MessagePort> other_end_;
  PortEnd pipe_;
  std::deque<Member<SerializedValue>> messages_;  // These are older than any in the pipe.
  Mailbox<MessagePort> mailbox_;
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
