#include "browser_process/tabs/frame_host.h"

#include <format>

#include "browser_process/process_model/renderer_host.h"
#include "browser_process/tabs/tab.h"
#include "ipc/payload.h"

namespace bulkhead::browser {
namespace {

// A page may not lead the user to a local file, nor to a data: URL that could pass for any site.
bool MayPageNavigateTo(const Url& target, const Url& page) {
  return target.IsHttp() || target.IsAboutBlank() || (target.Scheme() == "file" && page.Scheme() == "file");
}

std::string DescribeUncaughtError(const proto::DocumentEvent::UncaughtError& error) {
  if (error.url().empty()) return error.message();
  return std::format("{}:{}:{}: {}", error.url(), error.line(), error.column(), error.message());
}

}  // namespace

FrameHost::FrameHost(Browser& browser, Tab& tab) : browser_(browser), tab_(tab), id_(browser.NewFrameId()) {
  SetViewport(browser.GetSettings().viewport);
}

FrameHost::~FrameHost() { LeaveRenderer(); }

ContextId FrameHost::Context() const { return tab_.Context(); }
GroupId FrameHost::Group() const { return tab_.Group(); }

std::optional<NavigationId> FrameHost::Navigate(NavigationRequest request) {
  if (!renderer_ || !request.url.Fragment() || request.url.HrefWithoutFragment() != url_.HrefWithoutFragment()) {
    return StartNavigation(std::move(request));
  }
  proto::FrameCommand command;
  command.set_navigate_to_fragment(request.url.Href());
  Tell(std::move(command));
  return std::nullopt;
}

NavigationId FrameHost::StartNavigation(NavigationRequest request) {
  if (pending_) tab_.Notify(&TabObserver::OnNavigationFailed, *pending_, std::string("net::ERR_ABORTED"));
  pending_ = std::make_unique<Navigation>(browser_, *this, std::move(request));
  tab_.Notify(&TabObserver::OnNavigationStarted, *pending_);
  pending_->Start();
  return pending_->Id();
}

void FrameHost::StopLoading() {
  DropPendingNavigation("net::ERR_ABORTED");
  proto::FrameCommand command;
  command.mutable_stop_loading();
  Tell(std::move(command));
}

void FrameHost::EnsureDocument() {
  if (has_had_document_) return;
  std::unique_ptr<Navigation> real =
      std::exchange(pending_, std::make_unique<Navigation>(browser_, *this, NavigationRequest{}));
  pending_->LoadLocally();
  pending_ = std::move(real);
}

// The document counts as there from now on. Whatever is sent next queues up behind the commit, and what the old one
// still says bears its old id.
void FrameHost::Commit(RendererHost& renderer, proto::CommitNavigation commit, ipc::Descriptors descriptors) {
  if (renderer_ != &renderer) {
    LeaveRenderer();
    renderer_ = &renderer;
    renderer.AddFrame(*this);
  } else {
    // If that script is stuck it is this frame's own, and nobody wants it any more.
    commit.set_may_interrupt_script(renderer.Frames().size() == 1);
  }
  committed_ = std::move(pending_);
  has_had_document_ = true;
  url_ = committed_->GetUrl();
  title_.clear();
  *commit.mutable_state() = state_;
  proto::BrowserToRenderer message;
  *message.mutable_commit_navigation() = std::move(commit);
  renderer.Send(message, std::move(descriptors));
  tab_.Notify(&TabObserver::OnCommitted, *committed_);
  FailQuestions("Inspected target navigated or closed");
}

void FrameHost::FailNavigation(const std::string& error) {
  const LoadOutcome outcome = {pending_->GetUrl().Href() + ": " + error, false};
  DropPendingNavigation(error);
  tab_.Notify(&TabObserver::OnLoadFinished, outcome);
}

void FrameHost::AbandonNavigation(const std::string& reason) {
  if (!pending_->Request().initiator) return FailNavigation(reason);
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
  if (pending_ || !committed_ || committed_->GetState() != Navigation::State::kLoaded) return;
  if (browser_.GetSettings().keeps_spare) browser_.Renderers().WarmSpare();
  const std::string problem = committed_->Problem();
  tab_.Notify(&TabObserver::OnLoadFinished, LoadOutcome{problem.empty() ? "" : url_.Href() + ": " + problem, true});
}

Verdict FrameHost::OnDocumentEvent(const proto::DocumentEvent& event, const ipc::Descriptors& descriptors) {
  switch (event.event_case()) {
    case proto::DocumentEvent::kMilestone: return OnMilestone(event);
    case proto::DocumentEvent::kBeginNavigation: return OnBeginNavigation(event.begin_navigation());
    case proto::DocumentEvent::kUrlChanged: return OnUrlChanged(event.url_changed());
    case proto::DocumentEvent::kTitleChanged:
      title_ = event.title_changed();
      tab_.Notify(&TabObserver::OnTitleChanged);
      return {};
    case proto::DocumentEvent::kConsoleMessage:
      if (const auto text = ipc::ReadPayload(event.console_message(), descriptors)) {
        tab_.Notify(&TabObserver::OnConsoleMessage, *text);
      }
      return {};
    case proto::DocumentEvent::kUncaughtError:
      tab_.Notify(&TabObserver::OnUncaughtError, DescribeUncaughtError(event.uncaught_error()));
      return {};
    case proto::DocumentEvent::kInspectorEvent:
      if (const auto params = ipc::ReadPayload(event.inspector_event().params(), descriptors)) {
        tab_.Notify(&TabObserver::OnInspectorEvent, event.inspector_event().world(), event.inspector_event().method(),
                    *params);
      }
      return {};
    case proto::DocumentEvent::EVENT_NOT_SET: break;
  }
  return Lie("an unknown event");
}

Verdict FrameHost::OnMilestone(const proto::DocumentEvent& event) {
  return committed_->OnMilestone(event.milestone(), event.body_error()).transform([&] {
    tab_.Notify(&TabObserver::OnMilestone, event.milestone());
    if (event.milestone() == proto::DocumentEvent::LOADED) ReportLoadIfFinished();
  });
}

Verdict FrameHost::OnBeginNavigation(const std::string& url_text) {
  std::optional<Url> url = Url::Parse(url_text);
  if (!url || url_text.size() > Url::kMaxLength) return Lie("a navigation to a malformed URL");
  // What the user has asked for is not for the old page to overrule.
  if (pending_ && !pending_->Request().initiator) return {};
  if (*url == url_ || MayPageNavigateTo(*url, url_)) {
    StartNavigation({.url = std::move(*url), .initiator = url_});
    return {};
  }
  tab_.Notify(&TabObserver::OnConsoleMessage, "A page is not allowed to navigate to a " + url->Protocol() + " URL.");
  DropPendingNavigation("net::ERR_ABORTED");
  ReportLoadIfFinished();
  return {};
}

Verdict FrameHost::OnUrlChanged(const std::string& url_text) {
  std::optional<Url> url = Url::Parse(url_text);
  if (!url || url->HrefWithoutFragment() != url_.HrefWithoutFragment()) return Lie("a URL that is not its document's");
  url_ = std::move(*url);
  tab_.Notify(&TabObserver::OnUrlChanged);
  return {};
}

void FrameHost::OnRendererGone(const std::string& reason) {
  std::exchange(renderer_, nullptr)->RemoveFrame(*this);
  committed_.reset();
  tab_.Notify(&TabObserver::OnCrashed, reason);
  FailQuestions("Target crashed: " + reason);
}

void FrameHost::LeaveRenderer() {
  if (!renderer_) return;
  proto::FrameCommand command;
  command.mutable_detach();
  Tell(std::move(command));
  renderer_->RemoveFrame(*this);
  browser_.Renderers().ReleaseIfUnused(*std::exchange(renderer_, nullptr));
}

}  // namespace bulkhead::browser
