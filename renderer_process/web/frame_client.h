#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/geometry.h"
#include "base/url/url.h"
#include "renderer_process/loader/fetcher.h"

namespace bulkhead::web {

class StorageBackend;

enum class ConsoleLevel : uint8_t { kDebug, kLog, kInfo, kWarning, kError };

enum class HistoryHandling : uint8_t { kPush, kReplace };

// An exception or a promise rejection that the page did not handle.
struct UncaughtError {
  std::string message;  // As a console shows it: "Uncaught TypeError: x is not a function".
  std::string url;      // Empty when the place is unknown.
  int line = 0;         // From 1; 0 when unknown.
  int column = 0;
};

// What a Window needs from the frame that shows it. All text is UTF-8 straight from the page, control characters
// included. The frame calls Window::Detach() before it goes away.
class FrameClient {
 public:
  virtual loader::Fetcher& Fetcher() = 0;

  virtual void Navigate(const Url& url, HistoryHandling handling) = 0;
  virtual void Reload() = 0;

  virtual void AddConsoleMessage(ConsoleLevel level, std::string text) = 0;
  virtual void ReportUncaughtError(UncaughtError error) = 0;

  virtual std::string_view UserAgent() const = 0;
  virtual Size ViewportSize() const = 0;

  // Asks for a rendering update, in which the frame calls Window::RunAnimationFrameCallbacks().
  virtual void ScheduleFrame() = 0;

  // Null if the document may have no storage.
  virtual StorageBackend* GetStorageBackend() { return nullptr; }

 protected:
  ~FrameClient() = default;
};

}  // namespace bulkhead::web
