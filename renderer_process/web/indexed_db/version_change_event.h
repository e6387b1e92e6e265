#pragma once

#include "renderer_process/dom/events/event.h"

namespace bulkhead::web::idb {

struct VersionChangeEventInit : dom::EventInit {
  double old_version = 0;
  Nullable<double> new_version = {};
};

// https://w3c.github.io/IndexedDB/#events
class VersionChangeEvent final : public dom::Event {
 public:
  VersionChangeEvent(Atom type, const VersionChangeEventInit& init)
      : Event(std::move(type), init), old_version_(init.old_version), new_version_(init.new_version) {}
  // A new version of 0 stands for a deletion.
  static VersionChangeEvent& Of(Atom type, uint64_t old_version, uint64_t new_version) {
    VersionChangeEventInit init;
    init.old_version = static_cast<double>(old_version);
    if (new_version) init.new_version = static_cast<double>(new_version);
    return *Make<VersionChangeEvent>(std::move(type), init);
  }
  std::string_view InterfaceName() const override { return "IDBVersionChangeEvent"; }

  double OldVersion() const { return old_version_; }
  Nullable<double> NewVersion() const { return new_version_; }

 private:
  double old_version_;
  Nullable<double> new_version_;
};

}  // namespace bulkhead::web::idb
