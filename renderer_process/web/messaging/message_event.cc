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

ScriptValue* MessageEvent::Data(ScriptRealm& realm) {
  if (message_) {
    data_ = realm.Deserialize(*message_);
    message_ = nullptr;
  }
  return data_.Get();
}

}  // namespace bulkhead::web
