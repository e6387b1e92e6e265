#include "renderer_process/bindings/world.h"

#include <v8-cppgc.h>

namespace bulkhead::bindings {

void IsolatedWorld::Trace(Visitor* visitor) const {
  for (const auto& [key, entry] : entries_) visitor->TraceEphemeron(entry.object, &entry.wrapper);
  visitor->RegisterWeakCallbackMethod<IsolatedWorld, &IsolatedWorld::DropDeadEntries>(this);
}

v8::TracedReference<v8::Object>& IsolatedWorld::WrapperOf(ScriptObject& object) {
  Entry& entry = entries_[&object];
  entry.object = &object;
  return entry.wrapper;
}

void IsolatedWorld::DropDeadEntries(const cppgc::LivenessBroker& broker) {
  std::erase_if(entries_, [&](const auto& entry) { return !broker.IsHeapObjectAlive(entry.first); });
}

}  // namespace bulkhead::bindings
