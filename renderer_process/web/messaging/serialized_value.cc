#include "renderer_process/web/messaging/serialized_value.h"

#include "renderer_process/web/messaging/message_port.h"

namespace bulkhead::web {

void SerializedValue::Trace(Visitor* visitor) const { TraceAll(visitor, ports_); }

}  // namespace bulkhead::web
