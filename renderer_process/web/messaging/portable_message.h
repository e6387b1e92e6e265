#pragma once

#include <string>
#include <vector>

#include "base/message_loop.h"
#include "base/unique_fd.h"
#include "renderer_process/web/messaging/port_end.h"

namespace bulkhead::web {

class GlobalScope;
class SerializedValue;

// A message on its way to another process. Transferred buffers and blobs are among its bytes.
struct PortableMessage {
  std::string bytes;
  // One socket that carries all the transferred ports, or nothing if there are none.
  std::vector<UniqueFd> descriptors;
};

// `value` loses what was transferred with it, and is otherwise left readable. `sender` must not be detached.
PortableMessage ToPortableMessage(SerializedValue& value, GlobalScope& sender);
// The message may be from a lying renderer. One that makes no sense becomes a `messageerror` event.
SerializedValue& FromPortableMessage(PortableMessage message, GlobalScope& receiver);

// The same, on any thread. `io` will serve the ports' socket.
PortableMessage ToPortableMessage(Message message, const TaskRunner& io);
Message FromPortableMessage(PortableMessage message, const TaskRunner& io);

}  // namespace bulkhead::web
