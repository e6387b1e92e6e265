#include "browser_process/devtools/inspected_page.h"

#include "browser_process/devtools/inspected_tab.h"

namespace bulkhead::browser::devtools {

std::vector<InspectedFrame*> InspectedPage::Frames() const {
  std::vector<InspectedFrame*> frames;
  for (const FrameHost* host : Frame().Subtree()) {
    if (InspectedFrame& frame = tab_.FrameOf(*host); &frame.Page() == this) frames.push_back(&frame);
  }
  return frames;
}

InspectedPage* InspectedPage::Parent() const {
  return Frame().Parent() ? &tab_.FrameOf(*Frame().Parent()).Page() : nullptr;
}

void InspectedPage::AddSession(Session& session) {
  sessions_.push_back(&session);
  UpdateInspection();
  Frame().EnsureDocument();
  UpdatePause();
}

void InspectedPage::RemoveSession(Session& session) {
  std::erase(sessions_, &session);
  if (tab_.IsGoing(*this)) return;
  session.ReleasePausedRequests();
  if (!tab_.Dialogs().IsWatched()) tab_.Dialogs().DismissAll();

  UpdateInspection();
  UpdatePause();
}

proto::Inspection InspectedPage::WantedInspection() const {
  proto::Inspection inspection;
  inspection.set_reports_network_quiet(!sessions_.empty());
  for (const Session* session : sessions_) {
    inspection.MergeFrom(session->inspection);
    if (session->enabled.contains(Events::kRuntime)) inspection.set_reports_runtime_events(true);
    for (const auto& [id, script] : session->new_document_scripts) {
      // Clients ask for a world by adding a script that is only a comment. Running it would make that world for
      // nothing.
      if (script.source.empty() || (script.source.starts_with("//") && !script.source.contains('\n'))) continue;
      proto::Inspection::Script& added = *inspection.add_new_document_scripts();
      added.set_world(script.world);
      added.set_source(script.source);
    }
  }
  return inspection;
}

void InspectedPage::UpdateInspection(FrameHost& frame) const {
  proto::TrafficRules rules;
  for (const Session* session : sessions_) rules.MergeFrom(session->traffic);
  frame.GetBrowser().Network().SetRules(frame.Id(), rules);
  proto::Inspection inspection = WantedInspection();
  if (inspection.SerializeAsString() != frame.Inspection().SerializeAsString())
    frame.SetInspection(std::move(inspection));
}

void InspectedPage::UpdateInspection() const {
  for (const InspectedFrame* frame : Frames()) UpdateInspection(frame->Host());
}

Size InspectedPage::WindowSize() const {
  return window_size.width ? window_size : Frame().GetBrowser().GetSettings().viewport;
}

void InspectedPage::UpdateViewport() const {
  Frame().SetViewport({emulated_size.width ? emulated_size.width : WindowSize().width,
                       emulated_size.height ? emulated_size.height : WindowSize().height});
}

bool InspectedPage::IsAwaiting() const { return std::ranges::any_of(sessions_, &Session::is_awaited); }

void InspectedPage::UpdatePause() {
  const bool was_paused = Frame().IsPaused();
  if (was_paused && !IsAwaiting() && Parent() && !root_.IsDocumentAnnounced()) root_.AnnounceDocument();
  Frame().SetPaused(IsAwaiting());
}

void InspectedPage::Emit(Events events, std::string_view method, const json::object& params) const {
  for (const Session* session : sessions_) {
    if (session->GetTarget().type != TargetType::kTab && session->enabled.contains(events))
      session->SendEvent(method, params);
  }
}

}  // namespace bulkhead::browser::devtools
