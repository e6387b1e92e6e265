#include "renderer_process/bindings/callbacks.h"
#include "renderer_process/bindings/collections.h"
#include "renderer_process/bindings/event_listeners.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/web/storage/storage_event.h"

namespace bulkhead::bindings {

bool FromV8(CallSite& site, Value value, web::StorageEventInit& out) {
  return Dictionary(site, value)
      .Inherit<dom::EventInit>(out)
      .Read("key", out.key)
      .Read("newValue", out.new_value)
      .Read("oldValue", out.old_value)
      .Read("storageArea", out.storage_area)
      .Read("url", out.url)
      .Ok();
}

namespace {

using web::Storage;
using web::StorageEvent;

// clang-format off
constexpr Interface kStorageInterfaces[] = {
    {"Storage", kNoParent, kClass<Storage>, {
        Readonly<&Storage::Length>("length"),
        Method<&Storage::Key>("key"),
        Method<&Storage::GetItem>("getItem"),
        Method<&Storage::SetItem>("setItem"),
        Method<&Storage::RemoveItem>("removeItem"),
        Method<&Storage::Clear>("clear"),
        NamedProperties<&Storage::GetNamed, &Storage::Keys, &Storage::SetNamed, &Storage::RemoveNamed, false>(),
    }},
    {"StorageEvent", "Event", kClass<StorageEvent>, {
        EventConstructor<StorageEvent, web::StorageEventInit>(),
        Readonly<&StorageEvent::Key>("key"),
        Readonly<&StorageEvent::OldValue>("oldValue"),
        Readonly<&StorageEvent::NewValue>("newValue"),
        Readonly<&StorageEvent::GetUrl>("url"),
        Readonly<&StorageEvent::StorageArea>("storageArea"),
        Method<&StorageEvent::Initialize>("initStorageEvent"),
    }},
};
// clang-format on

}  // namespace

InterfaceTable StorageInterfaces() { return kStorageInterfaces; }

}  // namespace bulkhead::bindings
