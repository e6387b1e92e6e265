#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "browser_process/navigation/navigation.h"
#include "browser_process/tabs/dialog.h"

namespace bulkhead::browser {

struct LoadOutcome {
  std::string error;  // Empty if all went well. Otherwise it starts with the URL.
  bool has_document;  // The page that was asked for is there, as it is after an HTTP error.
};

// Hears what happens in a tab. Text comes straight from the page, and may be anything. No call may close the tab.
class TabObserver {
 public:
  // In any frame. A navigation starts, has a response for each redirect and a last one, and then fails or commits.
  // Unless it was aborted, one that has failed goes on to commit an error page.
  virtual void OnNavigationStarted(const Navigation&) {}
  virtual void OnResponse(const Navigation&, const proto::ResponseHead&, bool /*is_redirect*/) {}
  virtual void OnNavigationFailed(const Navigation&, const std::string& /*error*/) {}
  // The frame has its new renderer, which has not been told yet, so what is set now holds from the document's start.
  virtual void OnCommitting(const Navigation&) {}
  virtual void OnCommitted(const Navigation&) {}

  // Only as far as NetworkHost::SetRules() has asked.
  virtual void OnTraffic(FrameHost&, const proto::TrafficEvent&) {}

  virtual void OnFrameAttached(FrameHost&) {}
  virtual void OnFrameMilestone(FrameHost&, proto::DocumentEvent::Milestone) {}
  virtual void OnFrameStoppedLoading(FrameHost&) {}
  virtual void OnFrameCrashed(FrameHost&, const std::string& /*reason*/) {}
  virtual void OnFrameDetached(FrameHost&) {}                          // Children first.
  virtual void OnUrlChanged(FrameHost&) {}                             // Within the document.
  virtual void OnLinkHovered(FrameHost&, std::string_view /*url*/) {}  // Empty when the pointer has left it.
  virtual void OnContextMenu() {}
  virtual void OnInspectorEvent(FrameHost&, uint32_t /*world*/, const std::string& /*method*/,
                                std::string_view /*params*/) {}
  // An observer that will answer it takes it.
  virtual void OnDialog(FrameHost&, std::unique_ptr<Dialog>&) {}
  // What the mouse should now look like, as a keyword of CSS's `cursor`.
  virtual void OnCursorChanged(std::string_view) {}
  virtual void OnConsoleMessage(std::string_view) {}
  // What a policy has refused. It is a console message too.
  virtual void OnSecurityMessage(FrameHost&, std::string_view) {}
  // With its place, as in "file:///quiz.js:3:7: Uncaught TypeError: ...".
  virtual void OnUncaughtError(std::string_view) {}
  // The hang monitor's verdict on the frame's renderer has changed.
  virtual void OnResponsiveChanged(FrameHost&, bool /*is_responsive*/) {}

  // In the main frame only.
  virtual void OnMilestone(proto::DocumentEvent::Milestone) {}
  // The tab has nothing more to load: its document has fired `load` and asked for no other, or the attempt has failed.
  virtual void OnLoadFinished(const LoadOutcome&) {}
  virtual void OnTitleChanged() {}
  // JSON, from a frame that has been checked to show an internal page.
  virtual void OnInternalMessage(std::string_view) {}
  // The tab has no document until it is navigated or reloaded.
  virtual void OnCrashed(const std::string& /*reason*/) {}
  // The last call, and the only one in which an observer may remove itself.
  virtual void OnClosing() {}

 protected:
  ~TabObserver() = default;
};

}  // namespace bulkhead::browser
