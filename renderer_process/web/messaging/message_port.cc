#include "renderer_process/web/messaging/message_port.h"

#include <algorithm>
#include <utility>

#include "renderer_process/web/global_scope.h"
#include "renderer_process/web/messaging/message_event.h"

namespace bulkhead::web {

MessagePort::MessagePort(GlobalScope& global) : global_(&global) {}

void MessagePort::Trace(Visitor* visitor) const {
  EventTarget::Trace(visitor);
  visitor->Trace(global_);
  visitor->Trace(other_end_);
  TraceAll(visitor, messages_);
}

// https://html.spec.whatwg.org/multipage/web-messaging.html#message-port-post-message-steps
void MessagePort::PostMessage(ScriptRealm& realm, ScriptValue& message, std::optional<ScriptValue*> transfer) {
  // 2. A port that is sending cannot be transferred, not even by its own message.
  const bool was_sending = std::exchange(sending_, true);
  SerializedValue* serialized = realm.Serialize(message, transfer.value_or(nullptr));
  sending_ = was_sending;
  if (!serialized) return;
  // 4, 6. A port that is sent to itself could never be read again.
  if (!other_end_ || std::ranges::contains(serialized->Ports(), other_end_)) return;
  other_end_->messages_.emplace_back(serialized);
  if (other_end_->started_) other_end_->PostDelivery();
}

void MessagePort::Start() {
  if (std::exchange(started_, true)) return;
  for (size_t count = messages_.size(); count > 0; --count) PostDelivery();
}

void MessagePort::Close() {
  detached_ = true;
  messages_.clear();
  if (other_end_) other_end_.Release()->other_end_ = nullptr;
}

void MessagePort::Entangle(MessagePort& other) {
  other_end_ = &other;
  other.other_end_ = this;
}

MessagePort& MessagePort::Transfer() {
  MessagePort& heir = *Make<MessagePort>(*global_);
  heir.messages_.swap(messages_);
  if (other_end_) heir.Entangle(*other_end_.Release());
  detached_ = true;
  return heir;
}

void MessagePort::PostDelivery() {
  global_->Tasks().Post(scheduler::TaskSource::kPostedMessage, [port = Persistent(this)] { port->DeliverNext(); });
}

void MessagePort::DeliverNext() {
  if (messages_.empty()) return;  // It has been closed or transferred.
  SerializedValue& message = *messages_.front();
  messages_.pop_front();
  FireEvent(*Make<MessageEvent>(message));
}

MessageChannel::MessageChannel(ScriptRealm& realm)
    : port1_(Make<MessagePort>(realm.Global())), port2_(Make<MessagePort>(realm.Global())) {
  port1_->Entangle(*port2_);
}

void MessageChannel::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(port1_);
  visitor->Trace(port2_);
}

}  // namespace bulkhead::web
