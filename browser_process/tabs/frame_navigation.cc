// The part of FrameHost that replaces one document with the next.

#include <algorithm>
#include <ranges>

#include "base/url/document_url.h"
#include "browser_process/process_model/renderer_host.h"
#include "browser_process/tabs/tab.h"

namespace bulkhead::browser {

using Cause = NavigationCause::Kind;

namespace {

void AddScrollPosition(const SessionHistory::Entry& entry, auto& message) {
  message.set_is_scroll_manual(entry.is_scroll_manual);
  if (!entry.scroll) return;
  message.mutable_scroll()->set_x(entry.scroll->x);
  message.mutable_scroll()->set_y(entry.scroll->y);
}

}  // namespace

std::optional<NavigationId> FrameHost::Navigate(NavigationRequest request, NavigationCause cause) {
  // Another origin must not learn the frame's URL from history.length.
  const bool may_know_url = !request.initiator || request.initiator->principal.origin.IsSameOrigin(principal_.origin);
  if (request.url == VisibleUrl() && (!request.body || IsAboutSrcdoc(request.url)) && may_know_url)
    cause.kind = Cause::kReplace;
  if (!renderer_ || request.body || !request.url.Fragment() ||
      request.url.HrefWithoutFragment() != url_.HrefWithoutFragment()) {
    return StartNavigation(std::move(request), cause);
  }
  proto::FrameCommand command;
  command.mutable_navigate_to_fragment()->set_url(request.url.Href());
  command.mutable_navigate_to_fragment()->set_replaces(cause.kind == Cause::kReplace);
  Tell(std::move(command));
  return std::nullopt;
}

void FrameHost::Reload(bool is_by_page) {
  const SessionHistory::Entry* entry = tab_.History().Find(id_, entry_id_);
  if (entry)
    StartNavigation(entry->request,
                    {.kind = Cause::kRevisit, .entry_id = entry_id_, .is_by_page = is_by_page, .is_reload = true});
}

// https://html.spec.whatwg.org/multipage/browsing-the-web.html#apply-the-history-step
void FrameHost::GoToStep(int step, bool is_by_page) {
  const SessionHistory::Entry* wanted = tab_.History().EntryAt(id_, step);
  const SessionHistory::Entry* shown = tab_.History().Find(id_, entry_id_);
  if (!wanted) return;
  if (!renderer_ || !shown || wanted->document != shown->document) {
    return void(StartNavigation(wanted->request, {Cause::kRevisit, wanted->id, is_by_page}));
  }
  // A frame that the step does not move goes on loading.
  if (pending_ && (wanted != shown || !parent_ || pending_->Cause().kind == Cause::kRevisit))
    AbandonNavigation("net::ERR_ABORTED");
  if (wanted != shown) {
    entry_id_ = wanted->id;
    url_ = wanted->request.url;
    proto::FrameCommand command;
    command.mutable_traverse_within_document()->set_url(url_.Href());
    command.mutable_traverse_within_document()->set_state(wanted->state);
    AddScrollPosition(*wanted, *command.mutable_traverse_within_document());
    Tell(std::move(command));
    tab_.Notify(&TabObserver::OnUrlChanged, *this);
  }
  for (const std::unique_ptr<FrameHost>& child : children_) child->GoToStep(step, is_by_page);
}

NavigationId FrameHost::StartNavigation(NavigationRequest request, NavigationCause cause) {
  if (pending_) tab_.Notify(&TabObserver::OnNavigationFailed, *pending_, std::string("net::ERR_ABORTED"));
  pending_ = std::make_unique<Navigation>(browser_, *this, std::move(request), cause);
  SetPaused(is_paused_);
  return pending_->Id();
}

void FrameHost::SetPaused(bool paused) {
  if (std::exchange(is_paused_, paused) && !paused) {
    proto::FrameCommand command;
    command.mutable_resume();
    Tell(std::move(command));
  }
  if (paused || !pending_ || pending_->GetState() != Navigation::State::kHeld) return;
  tab_.Notify(&TabObserver::OnNavigationStarted, *pending_);
  pending_->Start();
}

void FrameHost::StopLoading() {
  for (FrameHost* frame : Subtree()) {
    frame->DropPendingNavigation("net::ERR_ABORTED");
    proto::FrameCommand command;
    command.mutable_stop_loading();
    frame->Tell(std::move(command));
  }
}

void FrameHost::EnsureDocument() {
  if (entry_id_) return;
  // A tab that is meant to be blank keeps that in its history.
  const NavigationCause cause = {.kind = pending_ || tab_.Creator() ? Cause::kInitial : Cause::kPush,
                                 .is_placeholder = tab_.Creator().has_value()};
  std::unique_ptr<Navigation> real =
      std::exchange(pending_, std::make_unique<Navigation>(browser_, *this, NavigationRequest{}, cause));
  pending_->LoadLocally();
  pending_ = std::move(real);
}

void FrameHost::MakeInitialDocument(Initiator creator, bool is_placeholder, ipc::RequestId request_id) {
  creation_request_ = request_id;
  pending_ = std::make_unique<Navigation>(
      browser_, *this, NavigationRequest{.initiator = std::move(creator)},
      NavigationCause{.kind = Cause::kInitial, .is_by_page = true, .is_placeholder = is_placeholder});
  pending_->LoadLocally();
}

// The document counts as there from now on. Whatever is sent next queues up behind the commit, and what the old one
// still says bears its old id.
void FrameHost::Commit(RendererHost& renderer, proto::CommitNavigation commit, ipc::Descriptors descriptors) {
  ShelveNestedHistories();
  const auto old_children = DetachChildren();
  if (renderer_ == &renderer) {
    // A stuck script must not hold up the new document. If it may be another frame's, it gets much longer.
    const auto goes_too = [this](const FrameHost* frame) { return frame->IsWithin(*this); };
    commit.set_interrupt_after_ms(std::ranges::all_of(renderer.Frames(), goes_too) ? 500 : 10'000);
  } else {
    renderer.AddFrame(*this);
    LeaveRenderer(/*is_for_good=*/false);
    Group().Join(renderer);
  }
  RecordInHistory(commit);
  committed_ = std::move(pending_);
  url_ = committed_->GetUrl();
  principal_ = committed_->GetPrincipal();
  title_.clear();
  if (!parent_ && committed_->Problem().empty()) GetPlaces().RecordVisit(url_);
  children_made_ = 0;
  shows_initial_document_ = committed_->Cause().kind == Cause::kInitial;
  owes_load_event_ = !shows_initial_document_;
  renderer_ = &renderer;
  renderer.Trust(principal_);
  const ipc::RequestId request_id = std::exchange(creation_request_, ipc::RequestId::kNone);
  is_committing_ = true;
  tab_.Notify(&TabObserver::OnCommitting, *committed_);
  is_committing_ = false;
  *commit.mutable_state() = state_;

  commit.set_is_placeholder(committed_->Cause().is_placeholder);
  commit.set_is_paused(is_paused_ && parent_);
  commit.set_owner_sequence(owner_sequence_);
  if (request_id != ipc::RequestId::kNone) *commit.mutable_new_frame() = Facts();
  proto::BrowserToRenderer message;
  *message.mutable_commit_navigation() = std::move(commit);
  if (request_id == ipc::RequestId::kNone) {
    renderer.Send(message, std::move(descriptors));
  } else {
    renderer.Reply(request_id, message);
  }
  renderer.Monitor().ExpectLife();
  tab_.Notify(&TabObserver::OnCommitted, *committed_);
  FailQuestions("Inspected target navigated or closed");
}

Places& FrameHost::GetPlaces() const { return browser_.FindContext(Context())->GetPlaces(); }

void FrameHost::RecordInHistory(proto::CommitNavigation& commit) {
  SessionHistory& history = tab_.History();
  const NavigationCause& cause = pending_->Cause();
  SessionHistory::Entry entry = {pending_->Request(), pending_->Id()};
  // A redirect is not followed again, and neither is a POST that led to one.
  const Url url = pending_->UnreachableUrl().value_or(pending_->GetUrl());
  if (url != entry.request.url && url.IsHttp()) {
    entry.request.url = url;
    entry.request.body.reset();
  }
  // What a javascript: URL has given is not shown again.
  if (const SessionHistory::Entry* shown = history.Find(id_, entry_id_); shown && entry.request.is_script_result)
    entry.request = shown->request;

  const SessionHistory::Entry* revisited = history.Find(id_, cause.entry_id);
  if (revisited && revisited->request.url == url) {
    entry_id_ = cause.entry_id;
    commit.set_history_state(revisited->state);
    AddScrollPosition(*revisited, commit);
  } else if (revisited) {
    entry_id_ = history.Replace(id_, cause.entry_id, std::move(entry));
  } else if (cause.kind == Cause::kPush && !shows_initial_document_) {
    entry_id_ = history.Push(id_, std::move(entry));
  } else {
    entry_id_ = history.Replace(id_, entry_id_, std::move(entry));
  }
  if (cause.kind != Cause::kInitial) tab_.AnnounceHistory();
}

void FrameHost::ShelveNestedHistories() {
  // A document that is loaded again starts its frames afresh.
  if (children_.empty() || pending_->Cause().is_reload) return;
  SessionHistory& history = tab_.History();
  const std::vector<FrameHost*> frames = Subtree();
  const auto nested = frames | std::views::drop(1);
  if (std::ranges::none_of(nested, [&history](const FrameHost* frame) { return history.HasSteps(frame->id_); })) return;
  for (const FrameHost* frame : nested) history.Shelve(frame->id_, frame->nesting_);
}

bool FrameHost::RestoreNestedHistory(const Url& url) {
  if (!nesting_.first_url.empty()) return false;
  nesting_.first_url = url.Href();
  const SessionHistory::Entry* entry = shows_initial_document_ ? tab_.History().Restore(id_, nesting_) : nullptr;
  if (entry) StartNavigation(entry->request, {Cause::kRevisit, entry->id, /*is_by_page=*/true});
  return entry != nullptr;
}

void FrameHost::FailNavigation(const std::string& error) {
  const LoadOutcome outcome = {pending_->GetUrl().Href() + ": " + error, false};
  DropPendingNavigation(error);
  tab_.Notify(&TabObserver::OnFrameStoppedLoading, *this);
  tab_.Notify(&TabObserver::OnLoadFinished, outcome);
}

void FrameHost::AbandonNavigation(const std::string& reason) {
  if (!parent_ && !pending_->Cause().is_by_page) return FailNavigation(reason);
  DropPendingNavigation(reason);
  ReportLoadIfFinished();
}

void FrameHost::DropPendingNavigation(const std::string& error) {
  if (const std::unique_ptr<Navigation> dropped = std::move(pending_)) {
    tab_.Notify(&TabObserver::OnNavigationFailed, *dropped, error);
  }
  proto::FrameCommand command;
  command.mutable_navigation_abandoned();
  Tell(std::move(command));
}

void FrameHost::ReportLoadIfFinished() {
  if (pending_) return;
  if (!committed_) return ReleaseOwner();
  // A placeholder does not say that it has loaded.
  if (committed_->GetState() != Navigation::State::kLoaded && !committed_->Cause().is_placeholder) return;
  tab_.Notify(&TabObserver::OnFrameStoppedLoading, *this);
  if (parent_) return ReleaseOwner();
  if (browser_.GetSettings().keeps_spare) browser_.Renderers().WarmSpare();
  if (committed_->HasReportedFailure()) return;
  const std::string problem = committed_->Problem();
  tab_.Notify(&TabObserver::OnLoadFinished, LoadOutcome{problem.empty() ? "" : url_.Href() + ": " + problem, true});
}

// The parent's own load event waits for this.
void FrameHost::ReleaseOwner() {
  if (!parent_) return;
  proto::FrameCommand command;
  proto::FrameCommand::ChildLoaded& loaded = *command.mutable_child_loaded();
  loaded.set_frame_id(std::to_underlying(id_));
  loaded.set_owner_sequence(owner_sequence_);
  loaded.set_has_resource(is_for_plugin_element_ && committed_ && committed_->Cause().kind != Cause::kInitial &&
                          committed_->HasResource());
  loaded.set_fires_load_event(std::exchange(owes_load_event_, false));
  parent_->Tell(std::move(command));
}

}  // namespace bulkhead::browser
