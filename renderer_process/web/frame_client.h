#pragma once

#include <cstdint>

#include "base/geometry.h"
#include "base/url/url.h"
#include "renderer_process/web/global_client.h"

namespace bulkhead::web {

class StorageBackend;

enum class HistoryHandling : uint8_t { kPush, kReplace };

// What a Window needs from the frame that shows it, beyond what any global does.
class FrameClient : public GlobalClient {
 public:
  virtual void Navigate(const Url& url, HistoryHandling handling) = 0;
  virtual void Reload() = 0;

  virtual Size ViewportSize() const = 0;

  // Asks for a rendering update, in which the frame calls Window::RunAnimationFrameCallbacks().
  virtual void ScheduleFrame() = 0;

  // Null if the document may have no storage.
  virtual StorageBackend* GetStorageBackend() { return nullptr; }

 protected:
  ~FrameClient() = default;
};

}  // namespace bulkhead::web
