#include "renderer_process/web/messaging/message_port.h"

#include <algorithm>
#include <utility>

#include "renderer_process/web/global_scope.h"
#include "renderer_process/web/messaging/message_event.h"

namespace bulkhead::web {

MessagePort::MessagePort(GlobalScope& global, PortEnd pipe, dom::EventTarget* event_target)
    : global_(&global), event_target_(event_target), pipe_(std::move(pipe)) {}

void MessagePort::Trace(Visitor* visitor) const {
  EventTarget::Trace(visitor);
  visitor->Trace(global_);
  visitor->Trace(event_target_);
  visitor->Trace(other_end_);
  TraceAll(visitor, messages_);
}

// https://html.spec.whatwg.org/multipage/web-messaging.html#message-port-post-message-steps
void MessagePort::PostMessage(ScriptRealm& realm, ScriptValue& message, std::optional<ScriptValue*> transfer) {
  constexpr size_t kMaxWaitingMessages = 2'000'000;
  if ((pipe_ ? pipe_.Backlog() : other_end_ ? other_end_->messages_.size() : 0) >= kMaxWaitingMessages)
    return realm.Throw(realm.NewError({DomError::kQuotaExceeded, "2,000,000 messages are waiting for the receiver."}));
  // 2. A port that is sending cannot be transferred, not even by its own message.
  const bool was_sending = std::exchange(sending_, true);
  SerializedValue* serialized = realm.Serialize(message, transfer.value_or(nullptr));
  sending_ = was_sending;
  if (!serialized) return;
  if (pipe_) return pipe_.Send(serialized->Pack());
  // 4, 6. A port that is sent to itself could never be read again.
  if (!other_end_ || std::ranges::contains(serialized->Ports(), other_end_)) return;
  other_end_->messages_.emplace_back(serialized);
  if (other_end_->started_) other_end_->PostDelivery();
}

void MessagePort::Start() {
  if (std::exchange(started_, true)) return;
  for (size_t count = messages_.size(); count > 0; --count) PostDelivery();
  if (pipe_) Listen();
}

void MessagePort::StartIn(ScriptRealm& realm) {
  if (!started_) global_ = &realm.Global();
  Start();
}

void MessagePort::Close() {
  detached_ = true;
  messages_.clear();
  StopListening();
  pipe_ = {};
  if (other_end_) other_end_.Release()->other_end_ = nullptr;
}

// The collector cannot see the other thread, so the global keeps this port alive for as long as a message may come.
void MessagePort::Listen() {
  if (global_->IsDetached()) return;
  global_->KeepAlive(*this, [this] { Close(); });
  pipe_.Watch([address = mailbox_.Open(*this)] {
    address.Post(scheduler::TaskSource::kPostedMessage, [](MessagePort& port) { port.DeliverNext(); });
  });
}

void MessagePort::StopListening() {
  if (!mailbox_.Close()) return;
  pipe_.Watch(nullptr);
  global_->LetGo(*this);
}

void MessagePort::Entangle(MessagePort& other) {
  other_end_ = &other;
  other.other_end_ = this;
}

MessagePort& MessagePort::Transfer() {
  MessagePort& heir = *Make<MessagePort>(*global_);
  StopListening();
  heir.pipe_ = std::move(pipe_);
  heir.messages_.swap(messages_);
  if (other_end_) heir.Entangle(*other_end_.Release());
  detached_ = true;
  return heir;
}

PortEnd MessagePort::Disentangle() {
  auto [leaving, staying] = PortEnd::CreatePair();
  StopListening();
  detached_ = true;
  if (pipe_) leaving = std::move(pipe_);
  // Out of the queue first, since packing a message disentangles the ports in it.
  RootedVector<SerializedValue> waiting;
  waiting.Items().assign(messages_.begin(), messages_.end());
  messages_.clear();
  MessagePort* other = other_end_.Release();
  if (other) {
    other->other_end_ = nullptr;
    other->pipe_ = std::move(staying);
    if (other->started_) other->Listen();
  }
  for (size_t index = waiting.size(); index > 0; --index) leaving.PutBack(waiting[index - 1]->Pack());
  return std::move(leaving);
}

void MessagePort::PostDelivery() {
  global_->Tasks().Post(scheduler::TaskSource::kPostedMessage, [port = Persistent(this)] { port->DeliverNext(); });
}

void MessagePort::DeliverNext() {
  SerializedValue* message = TakeNext();
  if (message) (event_target_ ? *event_target_ : *this).FireEvent(*Make<MessageEvent>(*message));
}

// Null if the port has been closed or transferred, or its other end has closed.
SerializedValue* MessagePort::TakeNext() {
  if (!messages_.empty()) {
    SerializedValue* message = messages_.front();
    messages_.pop_front();
    return message;
  }
  if (!pipe_) return nullptr;
  if (std::optional<Message> message = pipe_.Receive()) return &SerializedValue::Unpack(*std::move(message), *global_);
  if (pipe_.IsFinished()) StopListening();
  return nullptr;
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
