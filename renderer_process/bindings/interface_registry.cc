#include "renderer_process/bindings/interface_registry.h"

#include <algorithm>

#include "base/check.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/dom/node.h"

namespace bulkhead::bindings {

const InterfaceRegistry& InterfaceRegistry::Get() {
  static const auto* const registry = new InterfaceRegistry;
  return *registry;
}

InterfaceRegistry::InterfaceRegistry() {
  for (const auto table : kInterfaceTables) {
    for (const Interface& spec : table()) entries_.push_back({&spec, nullptr, entries_.size()});
  }
  for (const RegisteredInterface& entry : entries_) CHECK(by_name_.emplace(entry.spec->name, &entry).second);
  for (RegisteredInterface& entry : entries_) {
    for (const MemberSpec& member : entry.spec->members) {
      if (member.kind == MemberSpec::Kind::kExposure) entry.exposure = member.number;
    }
    if (entry.spec->parent) entry.parent = &Named(entry.spec->parent);
  }
  for (RegisteredInterface& entry : entries_) entry.is_node = entry.Implements(kClass<dom::Node>);
}

const RegisteredInterface& InterfaceRegistry::Named(std::string_view name) const {
  const auto found = by_name_.find(name);
  CHECK(found != by_name_.end());
  return *found->second;
}

const RegisteredInterface& InterfaceRegistry::OfClass(ClassId class_id) const {
  const auto found = std::ranges::find(entries_, class_id, [](const auto& entry) { return entry.spec->class_id; });
  CHECK(found != entries_.end());
  return *found;
}

}  // namespace bulkhead::bindings
