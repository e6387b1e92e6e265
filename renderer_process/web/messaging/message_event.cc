#include "renderer_process/web/messaging/message_event.h"

#include <utility>

namespace bulkhead::web {

MessageEvent::MessageEvent(Atom type, const MessageEventInit& init)
    : Event(std::move(type), init),
      data_(init.data),
      origin_(init.origin),
      last_event_id_(init.last_event_id),
      source_(init.source),
      ports_(init.ports.begin(), init.ports.end()) {}

MessageEvent::MessageEvent(SerializedValue& message, std::string origin, dom::EventTarget* source)
    : Event(message.Contents().unreadable ? Atom("messageerror"_name) : Atom("message"_name)),
      message_(&message),
      origin_(std::move(origin)),
      source_(source),
      ports_(message.Ports()) {}

void MessageEvent::Trace(Visitor* visitor) const {
  Event::Trace(visitor);
  visitor->Trace(message_);
  visitor->Trace(data_);
  visitor->Trace(source_);
  TraceAll(visitor, ports_);
}

void MessageEvent::Initialize(Atom type, std::optional<bool> bubbles, std::optional<bool> cancelable,
                              std::optional<ScriptValue*> data, std::optional<std::string> origin,
                              const std::optional<DomString>& last_event_id, std::optional<dom::EventTarget*> source,
                              const std::optional<std::vector<MessagePort*>>& ports) {
  if (IsBeingDispatched()) return;
  InitEvent(std::move(type), bubbles, cancelable);
  message_ = nullptr;
  data_ = data.value_or(nullptr);
  origin_ = std::move(origin).value_or("");
  last_event_id_ = last_event_id.value_or(DomString());
  source_ = source.value_or(nullptr);
  ports_.clear();
  if (ports) ports_.assign(ports->begin(), ports->end());
}

ScriptValue* MessageEvent::Data(ScriptRealm& realm) {
  if (message_) {
    data_ = realm.Deserialize(*message_);
    message_ = nullptr;
  }
  return data_.Get();
}

}  // namespace bulkhead::web
