#pragma once

#include <vector>

#include "renderer_process/platform/heap.h"

namespace bulkhead::web {

class MessagePort;

// A copy of a JavaScript value that belongs to no realm. Only the bindings can read it.
// https://html.spec.whatwg.org/multipage/structured-data.html#safe-passing-of-structured-data
class SerializedValue : public GcObject {
 public:
  void Trace(Visitor* visitor) const override;

  // The ports that were transferred with it, as the receiver gets them.
  std::vector<Member<MessagePort>>& Ports() { return ports_; }

 private:
  std::vector<Member<MessagePort>> ports_;
};

}  // namespace bulkhead::web
