#include "browser_process/devtools/inspected_tab.h"

#include <ranges>

#include "browser_process/devtools/network_events.h"
#include "browser_process/devtools/server.h"

namespace bulkhead::browser::devtools {

InspectedTab::InspectedTab(Server& server, Tab& tab) : server_(server), tab_(tab) {
  tab.AddObserver(*this);
  InspectedFrame& main_frame = AddFrame(tab.MainFrame(), nullptr);
  AddPage(main_frame);
  // A popup comes with its first document.
  if (const Navigation* first = tab.MainFrame().Committed()) {
    main_frame.DidCommit();
    if (!first->Cause().is_placeholder) main_frame.AnnounceDocument();
  }
}

InspectedTab::~InspectedTab() {
  tab_.RemoveObserver(*this);
  for (const auto& [id, frame] : frames_) server_.GetBrowser().Network().DropFrame(id);
}

InspectedFrame& InspectedTab::AddFrame(FrameHost& host, InspectedPage* page) {
  return frames_.try_emplace(host.Id(), host, server_.IdOfFrame(host.Id()), page).first->second;
}

InspectedPage& InspectedTab::AddPage(InspectedFrame& root) {
  InspectedPage& page = pages_.try_emplace(root.Host().Id(), *this, root).first->second;
  root.SetPage(page);
  return page;
}

void InspectedTab::RemovePage(InspectedFrame& root) {
  InspectedPage& page = root.Page();
  root.DestroyContexts();
  going_ = &page;
  server_.OnPageGoing(page);
  going_ = nullptr;
  root.SetPage(*page.Parent());
  root.Host().SetPaused(false);
  pages_.erase(root.Host().Id());
}

InspectedFrame* InspectedTab::FindFrame(std::string_view id) {
  for (auto& [host_id, frame] : frames_) {
    if (frame.Id() == id) return &frame;
  }
  return nullptr;
}

void InspectedTab::Navigate(InspectedFrame& frame, NavigationRequest request, Call call) {
  if (const std::optional<NavigationId> id = frame.Host().Navigate(std::move(request))) {
    navigate_calls_.emplace(*id, std::move(call));
  } else {
    call.Reply({{"frameId", frame.Id()}});
  }
  frame.Host().SetPaused(false);
}

uint32_t InspectedTab::WorldNamed(const std::string& name) {
  const auto found = std::ranges::find(world_names_.begin() + 1, world_names_.end(), name);
  if (found != world_names_.end() && !name.empty()) return found - world_names_.begin();
  world_names_.push_back(name);
  return world_names_.size() - 1;
}

void InspectedTab::OnNavigationStarted(const Navigation& navigation) {
  const InspectedFrame& frame = FrameOf(navigation.Frame());
  if (navigation.Cause().is_by_page) {
    frame.Page().Emit(Events::kPage, "Page.frameRequestedNavigation",
                      {{"frameId", frame.Id()},
                       {"reason", "scriptInitiated"},
                       {"url", navigation.GetUrl().Href()},
                       {"disposition", "currentTab"}});
  }
  frame.Page().Emit(Events::kPage, "Page.frameStartedLoading", {{"frameId", frame.Id()}});
  ReportLocalRequest(frame, navigation);
}

void InspectedTab::OnResponse(const Navigation& navigation, const proto::ResponseHead& head, bool) {
  ReportLocalResponse(FrameOf(navigation.Frame()), navigation, head);
}

void InspectedTab::OnDialog(FrameHost& host, std::unique_ptr<Dialog>& dialog) {
  // A renderer that is waiting could not take the document that is on its way.
  const bool is_leaving = tab_.MainFrame().Pending() && !tab_.MainFrame().Pending()->Cause().is_by_page;
  if (dialog && dialogs_.IsWatched() && !is_leaving)
    dialogs_.Add(std::move(dialog), FrameOf(host).Id(), host.GetUrl().Href());
}

void InspectedTab::OnTraffic(FrameHost& host, const proto::TrafficEvent& event) { ReportTraffic(FrameOf(host), event); }

void InspectedTab::OnNavigationFailed(const Navigation& navigation, const std::string& error) {
  const InspectedFrame& frame = FrameOf(navigation.Frame());
  ReportRequestEnd(frame, navigation, error);
  if (const auto call = navigate_calls_.extract(navigation.Id())) {
    call.mapped().Reply({{"frameId", frame.Id()},
                         {"loaderId", LoaderIdOf(navigation.Id())},
                         {"errorText", AsJsonText(error)},
                         {"isDownload", navigation.IsDownload()}});
  }
}

void InspectedTab::OnCommitting(const Navigation& navigation) {
  FrameHost& host = navigation.Frame();
  InspectedFrame& frame = FrameOf(host);
  if (const auto call = navigate_calls_.extract(navigation.Id()))
    call.mapped().Reply({{"frameId", frame.Id()}, {"loaderId", LoaderIdOf(navigation.Id())}});
  if (!host.Parent()) dialogs_.DismissAll();
  frame.DidCommit();
  const bool was_root = pages_.contains(host.Id());
  if (was_root && !host.IsLocalRoot()) {
    RemovePage(frame);
    ReportAttached(frame);
  } else if (!was_root && host.IsLocalRoot()) {
    const InspectedPage& parent = frame.Page();
    server_.OnPageAdded(AddPage(frame));
    parent.Emit(Events::kPage, "Page.frameDetached", {{"frameId", frame.Id()}, {"reason", "swap"}});
  }
  if (host.Parent()) frame.Page().UpdateInspection(host);
}

void InspectedTab::OnCommitted(const Navigation& navigation) {
  InspectedFrame& frame = FrameOf(navigation.Frame());
  if (navigation.Cause().is_placeholder || (frame.Host().Parent() && frame.Host().IsPaused())) return;
  frame.AnnounceDocument();
  ReportTargetChanged(frame);
}

void InspectedTab::OnFrameAttached(FrameHost& host) { ReportAttached(AddFrame(host, &FrameOf(*host.Parent()).Page())); }

void InspectedTab::ReportAttached(const InspectedFrame& frame) {
  frame.Page().Emit(Events::kPage, "Page.frameAttached",
                    {{"frameId", frame.Id()}, {"parentFrameId", FrameOf(*frame.Host().Parent()).Id()}});
}

void InspectedTab::OnFrameDetached(FrameHost& host) {
  InspectedFrame& frame = FrameOf(host);
  if (const Navigation* pending = host.Pending()) OnNavigationFailed(*pending, "net::ERR_ABORTED");
  pages_.contains(host.Id()) ? RemovePage(frame) : frame.DestroyContexts();
  frame.Page().Emit(Events::kPage, "Page.frameDetached", {{"frameId", frame.Id()}, {"reason", "remove"}});
  frames_.erase(host.Id());
  server_.GetBrowser().Network().DropFrame(host.Id());
}

void InspectedTab::OnFrameMilestone(FrameHost& host, proto::DocumentEvent::Milestone milestone) {
  InspectedFrame& frame = FrameOf(host);
  if (milestone == proto::DocumentEvent::LOADED)
    ReportRequestEnd(frame, *host.Committed(), host.Committed()->BodyError());
  frame.OnMilestone(milestone);
}

void InspectedTab::OnFrameStoppedLoading(FrameHost& host) {
  InspectedFrame& frame = FrameOf(host);
  // Nothing has come to replace the placeholder, so that is the frame's document after all.
  if (!frame.IsDocumentAnnounced() && host.Committed() && host.Committed()->Cause().is_placeholder) {
    frame.AnnounceDocument();
    frame.OnMilestone(proto::DocumentEvent::DOM_CONTENT_LOADED);
    frame.OnMilestone(proto::DocumentEvent::LOADED);
    ReportTargetChanged(frame);
  }
  frame.Page().Emit(Events::kPage, "Page.frameStoppedLoading", {{"frameId", frame.Id()}});
}

void InspectedTab::OnUrlChanged(FrameHost& host) {
  InspectedFrame& frame = FrameOf(host);
  frame.Page().Emit(Events::kPage, "Page.navigatedWithinDocument",
                    {{"frameId", frame.Id()}, {"url", host.GetUrl().Href()}, {"navigationType", "other"}});
  ReportTargetChanged(frame);
}

void InspectedTab::OnTitleChanged() { ReportTargetChanged(MainPage().Root()); }

void InspectedTab::ReportTargetChanged(InspectedFrame& frame) {
  if (&frame == &frame.Page().Root()) server_.Announce(frame.Page(), "Target.targetInfoChanged");
}

// The renderer chooses neither the session that hears this, nor any event but those that are its own to send.
void InspectedTab::OnInspectorEvent(FrameHost& host, uint32_t world, const std::string& method,
                                    std::string_view params) {
  std::optional<json::value> parsed = ParseJson(params);
  if (!parsed || !parsed->is_object() || world >= world_names_.size()) return;
  InspectedFrame& frame = FrameOf(host);
  json::object& event = parsed->get_object();
  if (method == "Page.fileChooserOpened") {
    event["frameId"] = frame.Id();
    return frame.Page().Emit(Events::kPage, method, event);
  }
  if (method == "Runtime.consoleAPICalled" || method == "Runtime.bindingCalled") {
    event["executionContextId"] = frame.EnsureContext(world).id;
  } else if (method == "Runtime.exceptionThrown" && event["exceptionDetails"].is_object()) {
    event["exceptionDetails"].get_object()["executionContextId"] = frame.EnsureContext(world).id;
  } else {
    return;
  }
  frame.Page().Emit(Events::kRuntime, method, event);
}

void InspectedTab::OnResponsiveChanged(FrameHost& host, bool is_responsive) {
  if (is_responsive || !dialogs_.IsEmpty()) return;
  AddLogEntry(host, "intervention", "warning",
              "The page is not responding. Runtime.terminateExecution stops its script.");
}

void InspectedTab::OnSecurityMessage(FrameHost& host, std::string_view text) {
  AddLogEntry(host, "security", "error", text);
}

void InspectedTab::AddLogEntry(FrameHost& host, std::string_view source, std::string_view level,
                               std::string_view text) {
  const json::object entry = {{"source", source},
                              {"level", level},
                              {"text", AsJsonText(text)},
                              {"url", host.GetUrl().Href()},
                              {"timestamp", InMilliseconds(std::chrono::system_clock::now().time_since_epoch())}};
  FrameOf(host).Page().Emit(Events::kLog, "Log.entryAdded", {{"entry", entry}});
}

void InspectedTab::OnFrameCrashed(FrameHost& host, const std::string& reason) {
  InspectedFrame& frame = FrameOf(host);
  frame.DestroyContexts();
  dialogs_.DismissAll();
  frame.Page().Emit(Events::kAlways, "Inspector.targetCrashed");
  server_.Announce(frame.Page(), "Target.targetCrashed", {{"status", "crashed"}, {"errorCode", 0}, {"reason", reason}});
}

void InspectedTab::OnClosing() {
  is_closing_ = true;
  for (auto& [id, page] : std::views::reverse(pages_)) server_.OnPageGoing(page);
  server_.OnTabClosing(*this);
}

}  // namespace bulkhead::browser::devtools
