#include "browser_process/devtools/inspected_frame.h"

#include "browser_process/devtools/inspected_tab.h"

namespace bulkhead::browser::devtools {

void InspectedFrame::DidCommit() {
  DestroyContexts();
  document_ = host_.DocumentId();
  lifecycle_.clear();
  is_announced_ = false;
}

void InspectedFrame::AnnounceDocument() {
  is_announced_ = true;
  DestroyContexts();
  if (this == &page_->Root()) page_->Emit(Events::kRuntime, "Runtime.executionContextsCleared");
  OnMilestone(proto::DocumentEvent::OPENED);
  page_->Emit(Events::kPage, "Page.frameNavigated", {{"frame", Describe()}, {"type", "Navigation"}});
  EnsureContext(0);
  for (const Session* session : page_->Sessions()) {
    for (const auto& [id, script] : session->new_document_scripts) EnsureContext(script.world);
  }
}

void InspectedFrame::OnMilestone(proto::DocumentEvent::Milestone milestone) {
  const bool is_root = this == &page_->Root();
  switch (milestone) {
    case proto::DocumentEvent::OPENED:
      if (!is_announced_) return AnnounceDocument();
      lifecycle_.clear();
      return ReachLifecycle("init");
    case proto::DocumentEvent::DOM_CONTENT_LOADED:
      if (is_root) page_->Emit(Events::kPage, "Page.domContentEventFired", {{"timestamp", Timestamp()}});
      return ReachLifecycle("DOMContentLoaded");
    case proto::DocumentEvent::LOADED:
      if (is_root) page_->Emit(Events::kPage, "Page.loadEventFired", {{"timestamp", Timestamp()}});
      return ReachLifecycle("load");
    case proto::DocumentEvent::NETWORK_ALMOST_QUIET: return ReachLifecycle("networkAlmostIdle");
    case proto::DocumentEvent::NETWORK_QUIET: return ReachLifecycle("networkIdle");
    default: return;
  }
}

void InspectedFrame::ReachLifecycle(const std::string& name) {
  if (std::ranges::any_of(lifecycle_, [&](const json::object& event) { return event.at("name") == name.c_str(); }))
    return;
  lifecycle_.push_back(
      {{"frameId", id_}, {"loaderId", LoaderIdOf(document_)}, {"name", name}, {"timestamp", Timestamp()}});
  page_->Emit(Events::kLifecycle, "Page.lifecycleEvent", lifecycle_.back());
}

const InspectedFrame::ExecutionContext& InspectedFrame::EnsureContext(uint32_t world) {
  if (const auto found = std::ranges::find(contexts_, world, &ExecutionContext::world); found != contexts_.end())
    return *found;
  const ExecutionContext& context = contexts_.emplace_back(page_->GetInspectedTab().NewContextId(), world);
  page_->Emit(Events::kRuntime, "Runtime.executionContextCreated", DescribeContext(context));
  return context;
}

const InspectedFrame::ExecutionContext* InspectedFrame::FindContext(int id) const {
  const auto found = std::ranges::find(contexts_, id, &ExecutionContext::id);
  return found == contexts_.end() ? nullptr : &*found;
}

// For a root, executionContextsCleared says it all.
void InspectedFrame::DestroyContexts() {
  for (const ExecutionContext& context : std::exchange(contexts_, {})) {
    if (this == &page_->Root()) return;
    page_->Emit(Events::kRuntime, "Runtime.executionContextDestroyed",
                {{"executionContextId", context.id}, {"executionContextUniqueId", UniqueIdOf(context)}});
  }
}

json::object InspectedFrame::DescribeContext(const ExecutionContext& context) const {
  const json::object aux_data = {
      {"isDefault", context.world == 0}, {"type", context.world ? "isolated" : "default"}, {"frameId", id_}};
  return {{"context", json::object{{"id", context.id},
                                   {"origin", host_.GetPrincipal().origin.Serialize()},
                                   {"name", page_->GetInspectedTab().NameOfWorld(context.world)},
                                   {"uniqueId", UniqueIdOf(context)},
                                   {"auxData", aux_data}}}};
}

void InspectedFrame::ReplayContexts(const Session& session) const {
  for (const ExecutionContext& context : contexts_)
    session.SendEvent("Runtime.executionContextCreated", DescribeContext(context));
}

void InspectedFrame::ReplayLifecycle(const Session& session) const {
  for (const json::object& event : lifecycle_) session.SendEvent("Page.lifecycleEvent", event);
}

json::object InspectedFrame::Describe() const {
  const Url& url = host_.GetUrl();
  json::object frame = {{"id", id_},
                        {"loaderId", LoaderIdOf(document_)},
                        {"url", url.HrefWithoutFragment()},
                        {"securityOrigin", host_.GetPrincipal().origin.Serialize()}};
  if (url.Fragment()) frame["urlFragment"] = '#' + *url.Fragment();
  if (host_.VisibleUrl() != url) frame["unreachableUrl"] = host_.VisibleUrl().Href();
  // This is how Playwright knows that a popup has yet to navigate.
  if (!is_announced_ && !host_.Parent()) frame["url"] = ":";
  if (host_.Parent()) {
    frame["parentId"] = page_->GetInspectedTab().FrameOf(*host_.Parent()).Id();
    frame["name"] = AsJsonText(host_.Name());
  }
  return frame;
}

}  // namespace bulkhead::browser::devtools
