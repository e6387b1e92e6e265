#pragma once

#include <optional>
#include <string>

#include "base/geometry.h"
#include "renderer_process/web/global_client.h"

namespace bulkhead::web {

class DeviceAccess;
class FrameController;
class StorageBackend;

// In the order of their twins in proto/.
enum class DialogType : uint8_t { kAlert, kConfirm, kPrompt, kBeforeUnload };

// What a Window needs from the frame that shows it, beyond what any global does.
class FrameClient : public GlobalClient {
 public:
  virtual Size ViewportSize() const = 0;

  // Asks for a rendering update, in which the frame calls Window::RunAnimationFrameCallbacks().
  virtual void ScheduleFrame() = 0;

  // Waits for the user, and gives what was typed. Absent if the dialog is dismissed.
  virtual std::optional<std::string> RunDialog(DialogType, const std::string& /*message*/,
                                               const std::string& /*default_text*/) {
    return std::nullopt;
  }

  // Null if the document may have no storage.
  virtual StorageBackend* GetStorageBackend() { return nullptr; }
  // Null where there is no browser.
  virtual FrameController* Controller() { return nullptr; }
  virtual DeviceAccess* Devices() { return nullptr; }

 protected:
  ~FrameClient() = default;
};

}  // namespace bulkhead::web
