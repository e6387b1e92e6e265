#include "browser_process/devtools/inspected_page.h"

#include "base/url/origin.h"
#include "browser_process/devtools/network_events.h"
#include "browser_process/devtools/server.h"

namespace bulkhead::browser::devtools {

InspectedPage::InspectedPage(Server& server, Tab& tab) : server_(server), tab_(tab) { tab.AddObserver(*this); }
InspectedPage::~InspectedPage() { tab_.RemoveObserver(*this); }

void InspectedPage::AddSession(Session& session) {
  sessions_.push_back(&session);
  UpdateInspection();
  Frame().EnsureDocument();
}

void InspectedPage::RemoveSession(Session& session) {
  std::erase(sessions_, &session);
  UpdateInspection();
  ResumeIfReleased();
}

void InspectedPage::UpdateInspection() {
  proto::Inspection inspection;
  inspection.set_reports_network_quiet(!sessions_.empty());
  for (const Session* session : sessions_) {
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
  Frame().SetInspection(std::move(inspection));
}

void InspectedPage::NavigateWhenReleased(Url url) {
  held_url_ = std::move(url);
  ResumeIfReleased();
}

void InspectedPage::ResumeIfReleased() {
  if (!held_url_ || std::ranges::any_of(sessions_, &Session::is_awaited)) return;
  Frame().Navigate({.url = *std::exchange(held_url_, std::nullopt)});
}

void InspectedPage::Navigate(Url url, Call call) {
  held_url_.reset();
  if (const std::optional<NavigationId> id = Frame().Navigate({.url = std::move(url)})) {
    navigate_calls_.emplace(*id, std::move(call));
  } else {
    call.Reply({{"frameId", id_}});
  }
}

uint32_t InspectedPage::WorldNamed(const std::string& name) {
  const auto found = std::ranges::find(world_names_.begin() + 1, world_names_.end(), name);
  if (found != world_names_.end() && !name.empty()) return found - world_names_.begin();
  world_names_.push_back(name);
  return world_names_.size() - 1;
}

const InspectedPage::ExecutionContext& InspectedPage::EnsureContext(uint32_t world) {
  if (const auto found = std::ranges::find(contexts_, world, &ExecutionContext::world); found != contexts_.end())
    return *found;
  const ExecutionContext& context = contexts_.emplace_back(++last_context_id_, world);
  Emit(Events::kRuntime, "Runtime.executionContextCreated", DescribeContext(context));
  return context;
}

const InspectedPage::ExecutionContext* InspectedPage::FindContext(int id) const {
  const auto found = std::ranges::find(contexts_, id, &ExecutionContext::id);
  return found == contexts_.end() ? nullptr : &*found;
}

json::object InspectedPage::DescribeContext(const ExecutionContext& context) const {
  const json::object aux_data = {
      {"isDefault", context.world == 0}, {"type", context.world ? "isolated" : "default"}, {"frameId", id_}};
  return {{"context", json::object{{"id", context.id},
                                   {"origin", Origin::Of(Frame().GetUrl()).Serialize()},
                                   {"name", world_names_[context.world]},
                                   {"uniqueId", id_ + '.' + std::to_string(context.id)},
                                   {"auxData", aux_data}}}};
}

void InspectedPage::ReplayContexts(const Session& session) const {
  for (const ExecutionContext& context : contexts_)
    session.SendEvent("Runtime.executionContextCreated", DescribeContext(context));
}

void InspectedPage::ReplayLifecycle(const Session& session) const {
  for (const json::object& event : lifecycle_) session.SendEvent("Page.lifecycleEvent", event);
}

json::object InspectedPage::DescribeFrame() const {
  const Url& url = Frame().GetUrl();
  json::object frame = {{"id", id_},
                        {"loaderId", LoaderIdOf(document_)},
                        {"url", url.HrefWithoutFragment()},
                        {"securityOrigin", Origin::Of(url).Serialize()}};
  if (url.Fragment()) frame["urlFragment"] = '#' + *url.Fragment();
  return frame;
}

void InspectedPage::Emit(Events events, std::string_view method, const json::object& params) const {
  for (const Session* session : sessions_) {
    if (session->GetTarget().type == TargetType::kPage && session->enabled.contains(events))
      session->SendEvent(method, params);
  }
}

void InspectedPage::OnNavigationStarted(const Navigation& navigation) {
  Emit(Events::kPage, "Page.frameStartedLoading", {{"frameId", id_}});
  ReportRequest(*this, navigation, nullptr);
}

void InspectedPage::OnResponse(const Navigation& navigation, const proto::ResponseHead& head, bool is_redirect) {
  is_redirect ? ReportRequest(*this, navigation, &head) : ReportResponse(*this, navigation, head);
}

void InspectedPage::OnNavigationFailed(const Navigation& navigation, const std::string& error) {
  ReportRequestEnd(*this, navigation, error);
  if (const auto call = navigate_calls_.extract(navigation.Id())) {
    call.mapped().Reply(
        {{"frameId", id_}, {"loaderId", LoaderIdOf(navigation.Id())}, {"errorText", AsJsonText(error)}});
  }
}

void InspectedPage::OnCommitted(const Navigation& navigation) {
  document_ = navigation.Id();
  if (const auto call = navigate_calls_.extract(document_))
    call.mapped().Reply({{"frameId", id_}, {"loaderId", LoaderIdOf(document_)}});
  contexts_.clear();
  Emit(Events::kRuntime, "Runtime.executionContextsCleared");
  OnMilestone(proto::DocumentEvent::OPENED);
  Emit(Events::kPage, "Page.frameNavigated", {{"frame", DescribeFrame()}, {"type", "Navigation"}});
  EnsureContext(0);
  for (const Session* session : sessions_) {
    for (const auto& [id, script] : session->new_document_scripts) EnsureContext(script.world);
  }
  OnTitleChanged();
}

void InspectedPage::OnMilestone(proto::DocumentEvent::Milestone milestone) {
  switch (milestone) {
    case proto::DocumentEvent::OPENED: lifecycle_.clear(); return ReachLifecycle("init");
    case proto::DocumentEvent::DOM_CONTENT_LOADED:
      Emit(Events::kPage, "Page.domContentEventFired", {{"timestamp", Timestamp()}});
      return ReachLifecycle("DOMContentLoaded");
    case proto::DocumentEvent::LOADED:
      ReportRequestEnd(*this, *Frame().Committed(), Frame().Committed()->BodyError());
      Emit(Events::kPage, "Page.loadEventFired", {{"timestamp", Timestamp()}});
      return ReachLifecycle("load");
    case proto::DocumentEvent::NETWORK_ALMOST_QUIET: return ReachLifecycle("networkAlmostIdle");
    case proto::DocumentEvent::NETWORK_QUIET: return ReachLifecycle("networkIdle");
    default: return;
  }
}

void InspectedPage::ReachLifecycle(const std::string& name) {
  if (std::ranges::any_of(lifecycle_, [&](const json::object& event) { return event.at("name") == name.c_str(); }))
    return;
  lifecycle_.push_back(
      {{"frameId", id_}, {"loaderId", LoaderIdOf(document_)}, {"name", name}, {"timestamp", Timestamp()}});
  Emit(Events::kLifecycle, "Page.lifecycleEvent", lifecycle_.back());
}

void InspectedPage::OnUrlChanged() {
  Emit(Events::kPage, "Page.navigatedWithinDocument",
       {{"frameId", id_}, {"url", Frame().GetUrl().Href()}, {"navigationType", "fragment"}});
  OnTitleChanged();
}

void InspectedPage::OnTitleChanged() { server_.Announce(*this, "Target.targetInfoChanged"); }

// The renderer chooses neither the session that hears this, nor any event but those that are its own to send.
void InspectedPage::OnInspectorEvent(uint32_t world, const std::string& method, std::string_view params) {
  std::optional<json::value> parsed = ParseJson(params);
  if (!parsed || !parsed->is_object() || world >= world_names_.size()) return;
  json::object& event = parsed->get_object();
  if (method == "Runtime.consoleAPICalled") {
    event["executionContextId"] = EnsureContext(world).id;
  } else if (method == "Runtime.exceptionThrown" && event["exceptionDetails"].is_object()) {
    event["exceptionDetails"].get_object()["executionContextId"] = EnsureContext(world).id;
  } else {
    return;
  }
  Emit(Events::kRuntime, method, event);
}

void InspectedPage::OnLoadFinished(const LoadOutcome&) {
  Emit(Events::kPage, "Page.frameStoppedLoading", {{"frameId", id_}});
}

void InspectedPage::OnCrashed(const std::string& reason) {
  contexts_.clear();
  Emit(Events::kAlways, "Inspector.targetCrashed");
  server_.Announce(*this, "Target.targetCrashed", {{"status", "crashed"}, {"errorCode", 0}, {"reason", reason}});
}

void InspectedPage::OnClosing() {
  held_url_.reset();
  server_.OnTabClosing(*this);
}

}  // namespace bulkhead::browser::devtools
