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

FrameHost::FrameHost(Browser& browser, Tab& tab) : browser_(browser), tab_(tab), id_(browser.NewFrameId()) {}

FrameHost::~FrameHost() {
  questions_.clear();
  LeaveRenderer();
}

ContextId FrameHost::Context() const { return tab_.Context(); }
GroupId FrameHost::Group() const { return tab_.Group(); }

void FrameHost::Navigate(NavigationRequest request) {
  pending_ = std::make_unique<Navigation>(browser_, *this, std::move(request));
  pending_->Start();
}

void FrameHost::StopLoading() {
  DropPendingNavigation();
  proto::FrameCommand command;
  command.mutable_stop_loading();
  if (renderer_) renderer_->Send(Addressed(std::move(command)));
}

void FrameHost::Commit(RendererHost& renderer, proto::CommitNavigation commit, ipc::Descriptors descriptors) {
  if (renderer_ != &renderer) {
    LeaveRenderer();
    renderer_ = &renderer;
    renderer.AddFrame(*this);
  }
  committed_ = std::move(pending_);
  url_ = committed_->GetUrl();
  title_.clear();
  proto::BrowserToRenderer message;
  *message.mutable_commit_navigation() = std::move(commit);
  renderer.Send(message, std::move(descriptors));
}

void FrameHost::FailNavigation(const std::string& error) {
  const LoadOutcome outcome = {pending_->GetUrl().Href() + ": " + error, false};
  DropPendingNavigation();
  tab_.Observer().OnLoadFinished(outcome);
}

void FrameHost::AbandonNavigation(const std::string& reason) {
  if (!pending_->Request().initiator) return FailNavigation(reason);
  DropPendingNavigation();
  ReportLoadIfFinished();
}

void FrameHost::DropPendingNavigation() {
  pending_.reset();
  proto::FrameCommand command;
  command.mutable_navigation_abandoned();
  if (renderer_) renderer_->Send(Addressed(std::move(command)));
}

void FrameHost::ReportLoadIfFinished() {
  if (pending_ || !committed_ || committed_->GetState() != Navigation::State::kLoaded) return;
  if (browser_.GetSettings().keeps_spare) browser_.Renderers().WarmSpare();
  const std::string& problem = committed_->Problem();
  tab_.Observer().OnLoadFinished({problem.empty() ? "" : url_.Href() + ": " + problem, true});
}

Verdict FrameHost::OnDocumentEvent(const proto::DocumentEvent& event, const ipc::Descriptors& descriptors) {
  switch (event.event_case()) {
    case proto::DocumentEvent::kCommitted: return committed_->OnCommitted();
    case proto::DocumentEvent::kLoaded:
      return committed_->OnLoaded(event.loaded().body_error()).transform([this] { ReportLoadIfFinished(); });
    case proto::DocumentEvent::kVirtualTimeSpent: tab_.Observer().OnVirtualTimeSpent(); return {};
    case proto::DocumentEvent::kBeginNavigation: return OnBeginNavigation(event.begin_navigation().url());
    case proto::DocumentEvent::kUrlChanged: return OnUrlChanged(event.url_changed());
    case proto::DocumentEvent::kTitleChanged: title_ = event.title_changed(); return {};
    case proto::DocumentEvent::kConsoleMessage:
      if (const auto text = ipc::ReadPayload(event.console_message().text(), descriptors)) {
        tab_.Observer().OnConsoleMessage(*text);
      }
      return {};
    case proto::DocumentEvent::kUncaughtError:
      tab_.Observer().OnUncaughtError(DescribeUncaughtError(event.uncaught_error()));
      return {};
    case proto::DocumentEvent::EVENT_NOT_SET: break;
  }
  return Lie("an unknown event");
}

Verdict FrameHost::OnBeginNavigation(const std::string& url_text) {
  std::optional<Url> url = Url::Parse(url_text);
  if (!url || url_text.size() > Url::kMaxLength) return Lie("a navigation to a malformed URL");
  // What the user has asked for is not for the old page to overrule.
  if (pending_ && !pending_->Request().initiator) return {};
  if (*url == url_ || MayPageNavigateTo(*url, CommittedUrl())) {
    Navigate({.url = std::move(*url), .initiator = url_});
    return {};
  }
  tab_.Observer().OnConsoleMessage("A page is not allowed to navigate to a " + url->Protocol() + " URL.");
  DropPendingNavigation();
  ReportLoadIfFinished();
  return {};
}

Verdict FrameHost::OnUrlChanged(const std::string& url_text) {
  std::optional<Url> url = Url::Parse(url_text);
  if (!url || url->HrefWithoutFragment() != url_.HrefWithoutFragment()) return Lie("a URL that is not its document's");
  url_ = std::move(*url);
  return {};
}

void FrameHost::OnRendererGone(const std::string& reason) {
  std::exchange(renderer_, nullptr)->RemoveFrame(*this);
  committed_.reset();
  tab_.Observer().OnCrashed(reason);
  for (auto& [id, callback] : std::exchange(questions_, {})) callback(std::unexpected(reason));
}

void FrameHost::LeaveRenderer() {
  RendererHost* renderer = std::exchange(renderer_, nullptr);
  if (!renderer) return;
  proto::FrameCommand command;
  command.mutable_detach();
  renderer->Send(Addressed(std::move(command)));
  renderer->RemoveFrame(*this);
  browser_.Renderers().ReleaseIfUnused(*renderer);
  for (auto& [id, callback] : std::exchange(questions_, {})) {
    MessageLoop::Current().Runner().Post(weak_factory_.Guard(
        [callback = std::move(callback)] mutable { callback(std::unexpected("the page has navigated away")); }));
  }
}

void FrameHost::SerializeDocument(ResultCallback callback) {
  proto::FrameCommand command;
  command.mutable_serialize_document();
  Ask(std::move(command), std::move(callback));
}

void FrameHost::CaptureScreenshot(ResultCallback callback) {
  if (!renderer_) return callback(std::unexpected("the tab has no document"));
  browser_.Gpu().Connect(*renderer_);
  const uint64_t token = browser_.NewFrameToken();
  proto::FrameCommand command;
  command.mutable_produce_frame()->set_frame_token(token);
  Ask(std::move(command), [this, token, renderer = renderer_->Id(),
                           callback = std::move(callback)](std::expected<std::string, std::string> produced) mutable {
    if (!produced) return callback(std::move(produced));
    browser_.Gpu().Capture(renderer, id_, token, weak_factory_.Guard(std::move(callback)));
  });
}

proto::BrowserToRenderer FrameHost::Addressed(proto::FrameCommand command) const {
  command.set_frame_id(std::to_underlying(id_));
  proto::BrowserToRenderer message;
  *message.mutable_frame_command() = std::move(command);
  return message;
}

void FrameHost::Ask(proto::FrameCommand command, ResultCallback callback) {
  if (!renderer_) return callback(std::unexpected("the tab has no document"));
  questions_[++last_question_] = std::move(callback);
  renderer_->Request(Addressed(std::move(command)), weak_factory_.Guard([this, id = last_question_](const auto& reply) {
    if (!reply) return;  // OnRendererGone() follows, and knows why.
    const auto question = questions_.extract(id);
    if (!question) return;
    if (!reply->message.has_frame_reply()) return question.mapped()(std::unexpected("the page has navigated away"));
    std::optional<std::string> result = ipc::ReadPayload(reply->message.frame_reply().result(), reply->descriptors);
    if (!result) return question.mapped()(std::unexpected("the result is larger than 1 GiB"));
    question.mapped()(std::move(*result));
  }));
}

}  // namespace bulkhead::browser
