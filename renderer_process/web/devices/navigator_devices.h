#pragma once

#include "renderer_process/web/devices/clipboard.h"
#include "renderer_process/web/devices/geolocation.h"
#include "renderer_process/web/devices/permissions.h"

namespace bulkhead::web {

// The members of one window's `navigator` that need a permission.
class NavigatorDevices final : public GcObject {
 public:
  explicit NavigatorDevices(Window& window)
      : clipboard(Make<Clipboard>(window)),
        geolocation(Make<Geolocation>(window)),
        permissions(Make<Permissions>(window)) {}

  void Trace(Visitor* visitor) const override {
    visitor->Trace(clipboard);
    visitor->Trace(geolocation);
    visitor->Trace(permissions);
  }

  Member<Clipboard> clipboard;
  Member<Geolocation> geolocation;
  Member<Permissions> permissions;
};

}  // namespace bulkhead::web
