#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "renderer_process/bindings/interface.h"

namespace bulkhead::bindings {

struct RegisteredInterface {
  bool Implements(ClassId class_id) const {
    for (const RegisteredInterface* entry = this; entry; entry = entry->parent) {
      if (entry->spec->class_id == class_id) return true;
    }
    return false;
  }

  const Interface* spec;
  const RegisteredInterface* parent;
  size_t index;
  bool is_node = false;
  int exposure = kWindow;
};

// Every interface, linked to its parent. It never changes once made, so all threads share it.
class InterfaceRegistry {
 public:
  static const InterfaceRegistry& Get();

  std::span<const RegisteredInterface> All() const { return entries_; }
  // These two must find something.
  const RegisteredInterface& Named(std::string_view name) const;
  const RegisteredInterface& OfClass(ClassId class_id) const;

 private:
  InterfaceRegistry();

  std::vector<RegisteredInterface> entries_;
  std::unordered_map<std::string_view, const RegisteredInterface*> by_name_;
};

}  // namespace bulkhead::bindings
