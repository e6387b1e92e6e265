#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/message_loop.h"
#include "renderer_process/loader/fetcher.h"

namespace bulkhead::loader {
class BlobUrlRegistry;
class BroadcastHub;
class DatabaseAccess;
}  // namespace bulkhead::loader

namespace bulkhead::web {

class WorkerLauncher;

enum class ConsoleLevel : uint8_t { kDebug, kLog, kInfo, kWarning, kError };

// An exception or a promise rejection that the page did not handle.
struct UncaughtError {
  std::string message;  // As a console shows it: "Uncaught TypeError: x is not a function".
  std::string url;      // Empty when the place is unknown.
  int line = 0;         // From 1; 0 when unknown.
  int column = 0;
  bool is_rejection = false;
  bool is_muted = false;  // It is from a script of another origin, so only the console may learn more.
};

// What any global needs from the frame or the thread that hosts it. All text is UTF-8 straight from the page, control
// characters included. The host calls GlobalScope::Detach() before it goes away.
class GlobalClient {
 public:
  virtual loader::Fetcher& Fetcher() = 0;
  virtual void AddConsoleMessage(ConsoleLevel level, std::string text) = 0;
  virtual void ReportUncaughtError(UncaughtError error) = 0;
  // The browser's own word on what it has refused.
  virtual void AddSecurityMessage(std::string text) { AddConsoleMessage(ConsoleLevel::kError, std::move(text)); }
  virtual std::string_view UserAgent() const = 0;

  // These are null where the host has no such thing.
  virtual loader::BlobUrlRegistry* BlobUrls() { return nullptr; }
  virtual loader::BroadcastHub* Broadcasts() { return nullptr; }
  virtual const loader::DatabaseAccess* Databases() const { return nullptr; }
  virtual WorkerLauncher* Workers() { return nullptr; }
  // The thread that reads and writes the sockets of ports that lead to other processes.
  virtual TaskRunner IoRunner() const { return {}; }

 protected:
  ~GlobalClient() = default;
};

}  // namespace bulkhead::web
