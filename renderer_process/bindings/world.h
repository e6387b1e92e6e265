#pragma once

#include <v8-object.h>
#include <v8-traced-handle.h>

#include <unordered_map>

#include "renderer_process/bindings/world_id.h"
#include "renderer_process/platform/heap.h"
#include "renderer_process/platform/script_object.h"

namespace bulkhead::bindings {

// The wrappers of a world other than the main one. Each lives as long as its object, and keeps nothing else alive.
class IsolatedWorld final : public GcObject {
 public:
  void Trace(Visitor* visitor) const override;

  // Empty until the object is wrapped.
  v8::TracedReference<v8::Object>& WrapperOf(ScriptObject& object);

 private:
  struct Entry {
    WeakMember<ScriptObject> object;
    v8::TracedReference<v8::Object> wrapper;
  };

  void DropDeadEntries(const cppgc::LivenessBroker& broker);

  std::unordered_map<const ScriptObject*, Entry> entries_;
};

}  // namespace bulkhead::bindings
