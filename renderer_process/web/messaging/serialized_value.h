#pragma once

#include <vector>

#include "renderer_process/platform/heap.h"
#include "renderer_process/platform/script_object.h"
#include "renderer_process/web/messaging/message.h"

namespace bulkhead::web {

class GlobalScope;
class MessagePort;
class ScriptRealm;

// A copy of a JavaScript value that belongs to no realm, but to this thread. Only the bindings can read it, which they
// may do many times unless a buffer was transferred with it.
// https://html.spec.whatwg.org/multipage/structured-data.html#safe-passing-of-structured-data
class SerializedValue final : public GcObject {
 public:
  SerializedValue() = default;
  // A primitive cannot change and belongs to no realm, so within its thread it travels as it is.
  SerializedValue(ScriptRealm& realm, ScriptValue& primitive);
  // What has come from another thread.
  static SerializedValue& Unpack(Message message, GlobalScope& receiver);
  void Trace(Visitor* visitor) const override;

  ScriptValue* Primitive() const { return primitive_.Get(); }
  // Its ports are in Ports() instead.
  Message& Contents() { return contents_; }
  // The ports that were transferred with it, as the receiver gets them.
  std::vector<Member<MessagePort>>& Ports() { return ports_; }

  // For another thread. What was transferred moves into the result, and so does the rest if `keep` is false.
  Message Pack(bool keep = false);

 private:
  Member<ScriptRealm> realm_;
  Member<ScriptValue> primitive_;
  Message contents_;
  std::vector<Member<MessagePort>> ports_;
};

}  // namespace bulkhead::web
