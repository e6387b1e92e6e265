#pragma once

#include <map>
#include <string>
#include <vector>

#include "browser_process/devtools/dialog_queue.h"
#include "browser_process/devtools/inspected_page.h"

namespace bulkhead::browser::devtools {

// Turns what happens in one tab into events for the sessions of its targets, and makes and ends those targets as
// frames move between renderers.
class InspectedTab final : private TabObserver {
 public:
  InspectedTab(Server& server, Tab& tab);
  ~InspectedTab();

  const std::string& Id() const { return id_; }
  Tab& GetTab() const { return tab_; }
  InspectedPage& MainPage() { return pages_.at(tab_.MainFrame().Id()); }
  std::map<FrameId, InspectedPage>& Pages() { return pages_; }
  InspectedFrame& FrameOf(const FrameHost& host) { return frames_.at(host.Id()); }
  InspectedFrame* FindFrame(std::string_view id);
  bool IsGoing(const InspectedPage& page) const { return is_closing_ || going_ == &page; }

  // Answers `call` when the navigation has committed or failed.
  void Navigate(InspectedFrame& frame, NavigationRequest request, Call call);

  uint32_t WorldNamed(const std::string& name);
  const std::string& NameOfWorld(uint32_t world) const { return world_names_[world]; }
  int NewContextId() { return ++last_context_id_; }

  DialogQueue& Dialogs() { return dialogs_; }

 private:
  void OnNavigationStarted(const Navigation& navigation) override;
  void OnResponse(const Navigation& navigation, const proto::ResponseHead& head, bool is_redirect) override;
  void OnDialog(FrameHost& host, std::unique_ptr<Dialog>& dialog) override;
  void OnTraffic(FrameHost& host, const proto::TrafficEvent& event) override;
  void OnNavigationFailed(const Navigation& navigation, const std::string& error) override;
  void OnCommitting(const Navigation& navigation) override;
  void OnCommitted(const Navigation& navigation) override;
  void OnFrameAttached(FrameHost& host) override;
  void OnFrameMilestone(FrameHost& host, proto::DocumentEvent::Milestone milestone) override;
  void OnFrameStoppedLoading(FrameHost& host) override;
  void OnFrameCrashed(FrameHost& host, const std::string& reason) override;
  void OnFrameDetached(FrameHost& host) override;
  void OnUrlChanged(FrameHost& host) override;
  void OnInspectorEvent(FrameHost& host, uint32_t world, const std::string& method, std::string_view params) override;
  void OnResponsiveChanged(FrameHost& host, bool is_responsive) override;
  void OnSecurityMessage(FrameHost& host, std::string_view text) override;
  void OnTitleChanged() override;
  void OnClosing() override;

  InspectedFrame& AddFrame(FrameHost& host, InspectedPage* page);
  InspectedPage& AddPage(InspectedFrame& root);
  // Its root goes back to its parent's page.
  void RemovePage(InspectedFrame& root);
  void AddLogEntry(FrameHost& host, std::string_view source, std::string_view level, std::string_view text);
  void ReportAttached(const InspectedFrame& frame);
  void ReportTargetChanged(InspectedFrame& frame);

  Server& server_;
  Tab& tab_;
  DialogQueue dialogs_{*this};
  const std::string id_ = NewRandomId();
  std::map<FrameId, InspectedFrame> frames_;
  std::map<FrameId, InspectedPage> pages_;
  std::map<NavigationId, Call> navigate_calls_;
  std::vector<std::string> world_names_ = {""};
  int last_context_id_ = 0;
  const InspectedPage* going_ = nullptr;
  bool is_closing_ = false;
};

}  // namespace bulkhead::browser::devtools
