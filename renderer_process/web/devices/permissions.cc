#include "renderer_process/web/devices/permissions.h"

#include <algorithm>
#include <array>

#include "renderer_process/web/devices/device_access.h"
#include "renderer_process/web/reactions.h"

namespace bulkhead::web {

std::string_view PermissionStatus::State() const {
  return std::array{"prompt", "granted", "denied"}[std::to_underlying(state_)];
}

void PermissionStatus::Update(PermissionState state) {
  if (std::exchange(state_, state) != state) FireEvent("change"_name);
}

PermissionState QueryPermission(const Window& window, const std::string& name) {
  return window.Devices() ? window.Devices()->QueryPermission(name) : PermissionState::kDenied;
}

void Permissions::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(window_);
  TraceAll(visitor, statuses_);
}

DomResult<Promise*> Permissions::Query(ScriptRealm& realm, const PermissionDescriptor& descriptor) {
  // https://w3c.github.io/permissions-registry/
  static constexpr std::string_view kNames[] = {"accelerometer",  "background-sync",  "camera",
                                                "clipboard-read", "clipboard-write",  "geolocation",
                                                "gyroscope",      "idle-detection",   "local-fonts",
                                                "magnetometer",   "microphone",       "midi",
                                                "notifications",  "payment-handler",  "persistent-storage",
                                                "push",           "screen-wake-lock", "storage-access"};
  if (!std::ranges::contains(kNames, descriptor.name))
    return Fail(DomError::kTypeError, "'" + descriptor.name + "' is not the name of a permission.");
  const auto known =
      std::ranges::find_if(statuses_, [&](const auto& status) { return status->Name() == descriptor.name; });
  if (known != statuses_.end()) return &ToPromise(realm, &realm.NewValue(**known));
  auto* status = Make<PermissionStatus>(descriptor.name, QueryPermission(*window_, descriptor.name));
  statuses_.emplace_back(status);
  return &ToPromise(realm, &realm.NewValue(*status));
}

void Permissions::Update() {
  // A listener may add to the list.
  for (size_t index = statuses_.size(); index-- > 0;)
    statuses_[index]->Update(QueryPermission(*window_, statuses_[index]->Name()));
}

}  // namespace bulkhead::web
