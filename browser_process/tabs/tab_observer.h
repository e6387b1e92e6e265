#pragma once

#include <string>
#include <string_view>

namespace bulkhead::browser {

struct LoadOutcome {
  std::string error;  // Empty if all went well. Otherwise it starts with the URL.
  bool has_document;  // The page that was asked for is there, as it is after an HTTP error.
};

// Hears what happens in a tab. Text comes straight from the page, and may be anything. No call may destroy the tab.
class TabObserver {
 public:
  // The tab has nothing more to load: its document has fired `load` and asked for no other, or the attempt has failed.
  virtual void OnLoadFinished(const LoadOutcome& outcome) = 0;
  // The tab has no document until it is navigated or reloaded.
  virtual void OnCrashed(const std::string& reason) = 0;
  virtual void OnVirtualTimeSpent() {}
  virtual void OnConsoleMessage(std::string_view) {}
  // With its place, as in "file:///quiz.js:3:7: Uncaught TypeError: ...".
  virtual void OnUncaughtError(std::string_view) {}

 protected:
  ~TabObserver() = default;
};

}  // namespace bulkhead::browser
