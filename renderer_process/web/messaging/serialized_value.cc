#include "renderer_process/web/messaging/serialized_value.h"

#include "renderer_process/web/messaging/message_port.h"

namespace bulkhead::web {

SerializedValue::SerializedValue(ScriptRealm& realm, ScriptValue& primitive) : realm_(&realm), primitive_(&primitive) {}

void SerializedValue::Trace(Visitor* visitor) const {
  visitor->Trace(realm_);
  visitor->Trace(primitive_);
  TraceAll(visitor, ports_);
}

SerializedValue& SerializedValue::Unpack(Message message, GlobalScope& receiver) {
  auto* value = Make<SerializedValue>();
  for (PortEnd& end : std::exchange(message.ports, {})) {
    MessagePort* port = Make<MessagePort>(receiver, std::move(end));
    value->ports_.emplace_back(port);
  }
  value->contents_ = std::move(message);
  return *value;
}

Message SerializedValue::Pack(bool keep) {
  Message message;
  if (keep) {
    message.value = contents_.value;
    message.blobs = contents_.blobs;
    message.wasm_modules = contents_.wasm_modules;
    message.buffers.swap(contents_.buffers);
  } else {
    std::swap(message, contents_);
  }
  if (primitive_) message.value = realm_->SerializePrimitive(*primitive_);
  for (MessagePort* port : ports_) message.ports.push_back(port->Disentangle());
  ports_.clear();
  return message;
}

}  // namespace bulkhead::web
