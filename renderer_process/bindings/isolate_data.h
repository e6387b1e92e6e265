#pragma once

#include <v8-isolate.h>
#include <v8-persistent-handle.h>

#include <deque>
#include <map>
#include <memory>
#include <string_view>
#include <vector>

#include "renderer_process/bindings/address_cache.h"
#include "renderer_process/bindings/interface_registry.h"
#include "renderer_process/bindings/off_heap_memory.h"
#include "renderer_process/bindings/world.h"
#include "renderer_process/platform/atom.h"
#include "renderer_process/platform/heap.h"
#include "renderer_process/platform/script_object.h"

namespace bulkhead::bindings {

class Microtasks;

// A member in a template. Its callbacks find it through their data, for error messages and for shared callbacks.
struct InstalledMember {
  const Interface* interface;
  MemberSpec spec;
  Atom atom = {};  // For a callback to keep the name that it derives from `spec`.
};

// What the bindings keep for a thread's isolate. Each cache fills when first asked.
class IsolateData {
 public:
  explicit IsolateData(v8::Isolate* isolate);
  ~IsolateData();
  IsolateData(const IsolateData&) = delete;
  IsolateData& operator=(const IsolateData&) = delete;

  static IsolateData& From(v8::Isolate* isolate) { return *static_cast<IsolateData*>(isolate->GetData(0)); }
  // Whether this thread has one.
  static bool Exists();
  static IsolateData& Current() { return From(v8::Isolate::GetCurrent()); }

  v8::Isolate* Isolate() const { return isolate_; }
  Microtasks& GetMicrotasks() const { return *microtasks_; }
  OffHeapMemory& OffHeap() { return off_heap_; }

  // The property key for a string that outlives the isolate.
  v8::Local<v8::String> Name(const char* literal);
  // For a name that script is likely to read again and to compare, such as a tag's.
  v8::Local<v8::String> Name(const DomString& text);
  v8::Local<v8::FunctionTemplate> Template(const RegisteredInterface& interface);

  // Interface names are literals, so their addresses make a quick first key.
  const RegisteredInterface& InterfaceOf(const ScriptObject& object) {
    const std::string_view name = object.InterfaceName();
    return *interfaces_.Get(name.data(), [name](auto& found) { found = &InterfaceRegistry::Get().Named(name); });
  }

  // Returns the data for the member's callbacks.
  v8::Local<v8::Value> RegisterMember(const Interface& interface, const MemberSpec& member);
  InstalledMember& MemberOf(const CallInfo& info) { return members_[info.Data().As<v8::Int32>()->Value()]; }

  // Null for the main world, whose wrappers are kept in the objects themselves.
  IsolatedWorld* GetWorld(WorldId id);
  std::vector<WorldId> Worlds() const {
    std::vector<WorldId> ids = {WorldId::kMain};
    for (const auto& [id, world] : worlds_) ids.push_back(id);
    return ids;
  }
  bool HasIsolatedWorlds() const { return !worlds_.empty(); }

 private:
  struct CachedName {
    DomString text;  // Held, so that no other string gets its address.
    v8::Global<v8::String> string;
  };

  v8::Isolate* isolate_;
  std::unique_ptr<Microtasks> microtasks_;
  OffHeapMemory off_heap_;
  AddressCache<v8::Global<v8::String>, 9> literals_;
  AddressCache<CachedName, 9> names_;
  std::vector<v8::Eternal<v8::FunctionTemplate>> templates_;
  AddressCache<const RegisteredInterface*, 9> interfaces_;
  std::deque<InstalledMember> members_;
  std::map<WorldId, Persistent<IsolatedWorld>> worlds_;
};

}  // namespace bulkhead::bindings
