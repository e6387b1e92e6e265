#include "browser_process/navigation/navigation.h"

#include "base/ascii.h"
#include "base/url/data_url.h"
#include "browser_process/browser.h"
#include "browser_process/navigation/local_file.h"
#include "browser_process/process_model/renderer_host.h"
#include "browser_process/tabs/tab.h"
#include "ipc/payload.h"

namespace bulkhead::browser {
namespace {

// Anything else would be a download.
bool CanShow(std::string_view type) {
  return type.starts_with("text/") || type.starts_with("image/") || IsJavaScriptMimeType(type) ||
         IsJsonMimeType(type) || IsXmlMimeType(type);
}

}  // namespace

Navigation::Navigation(Browser& browser, FrameHost& frame, NavigationRequest request)
    : browser_(browser),
      frame_(frame),
      id_(browser.NewNavigationId()),
      request_(std::move(request)),
      url_(request_.url) {}

Navigation::~Navigation() { browser_.Network().CancelNavigation(id_); }

void Navigation::Start() {
  // The renderer takes longest to start, so it is ordered first.
  browser_.Renderers().Anticipate(PlacementOfUrl());
  if (url_.IsHttp()) {
    browser_.Network().StartNavigation(*this, frame_.Context(), request_.initiator ? &*request_.initiator : nullptr);
  } else {
    MessageLoop::Current().Runner().Post(weak_factory_.Guard([this] { LoadLocally(); }));
  }
}

void Navigation::LoadLocally() {
  if (url_.IsAboutBlank()) return OnLocalResponse("text/html", "UTF-8", "");
  if (url_.Scheme() == "data") {
    const std::optional<DataUrl> data = DataUrl::Process(url_);
    if (!data) return Fail("net::ERR_INVALID_URL");
    return OnLocalResponse(data->mime_type.Essence(), data->mime_type.Parameter("charset").value_or(""), data->body);
  }
  if (url_.Scheme() == "bulkhead" || url_.Scheme() == "chrome") return CauseFault();
  if (url_.Scheme() != "file") return Fail("net::ERR_UNKNOWN_URL_SCHEME");
  const FileAccess access = request_.initiator ? FileAccess::kRegularFilesOnly : FileAccess::kAnything;
  browser_.Files().Run([url = url_, access] { return ReadLocalFile(url, access); },
                       weak_factory_.Guard([this](const std::expected<LocalFile, std::string>& file) {
                         file ? OnLocalResponse(file->mime_type, "", file->bytes) : Fail(file.error());
                       }));
}

// For seeing how the browser copes. Only the user can go to these: see MayPageNavigateTo().
void Navigation::CauseFault() {
  const std::string_view fault = url_.Hostname();
  if (fault == "hang") return OnLocalResponse("text/html", "UTF-8", "<script>for (;;);</script>");
  if (fault == "gpucrash") {
    browser_.Gpu().Kill();
    return Fail("net::ERR_ABORTED (the GPU process has been killed, as asked)");
  }
  if (fault != "crash") return Fail("net::ERR_INVALID_URL (the faults are crash, hang and gpucrash)");
  frame_.EnsureDocument();
  if (RendererHost* renderer = frame_.Renderer()) renderer->Crash();
  Fail("net::ERR_ABORTED (the renderer has been crashed, as asked)");
}

void Navigation::OnRedirect(const proto::NavigationRedirected& redirect) {
  std::optional<Url> next = Url::Parse(redirect.url());
  if (!next || !next->IsHttp()) return Fail("net::ERR_UNSAFE_REDIRECT");
  url_ = std::move(*next);
  frame_.GetTab().Notify(&TabObserver::OnResponse, *this, redirect.head(), true);
  browser_.Renderers().Anticipate(PlacementOfUrl());
}

void Navigation::OnNetworkResponse(const proto::NavigationResponded& response) {
  const proto::ResponseHead& head = response.head();
  frame_.GetTab().Notify(&TabObserver::OnResponse, *this, head, false);
  if (head.status() == 204 || head.status() == 205) {
    return frame_.AbandonNavigation("net::ERR_ABORTED (HTTP " + std::to_string(head.status()) + " has no content)");
  }
  std::optional<proto::CommitNavigation> commit = PrepareCommit(head.mime_type(), head.charset());
  if (!commit) return;
  commit->set_referrer(response.referrer());
  if (head.status() >= 400)
    http_error_ = TrimAsciiWhitespace("HTTP " + std::to_string(head.status()) + ' ' + head.status_text());
  // Only now is the site known for certain.
  RendererHost& renderer = browser_.Renderers().Assign(PlacementOfUrl());
  UniqueFd channel = browser_.Network().OpenDocumentChannel(renderer.Id(), frame_.Context(), url_, id_);
  if (!channel) {
    browser_.Renderers().ReleaseIfUnused(renderer);
    return Fail("net::ERR_INSUFFICIENT_RESOURCES");
  }
  state_ = State::kCommitting;
  frame_.Commit(renderer, std::move(*commit), ipc::MakeDescriptors(std::move(channel)));
}

void Navigation::OnLocalResponse(std::string_view mime_type, std::string_view charset, std::string_view body) {
  proto::ResponseHead head;
  head.set_url(url_.Href());
  head.set_status(200);
  head.set_mime_type(mime_type);
  frame_.GetTab().Notify(&TabObserver::OnResponse, *this, head, false);
  std::optional<proto::CommitNavigation> commit = PrepareCommit(mime_type, charset);
  if (!commit) return;
  ipc::Descriptors descriptors = ipc::WritePayload(body, *commit->mutable_body());
  state_ = State::kCommitting;
  frame_.Commit(browser_.Renderers().Assign(PlacementOfUrl()), std::move(*commit), std::move(descriptors));
}

std::optional<proto::CommitNavigation> Navigation::PrepareCommit(std::string_view mime_type, std::string_view charset) {
  if (!CanShow(mime_type)) {
    frame_.AbandonNavigation("net::ERR_ABORTED (" + std::string(mime_type) + " cannot be shown)");
    return std::nullopt;
  }
  const Settings& settings = browser_.GetSettings();
  proto::CommitNavigation commit;
  commit.set_frame_id(std::to_underlying(frame_.Id()));
  commit.set_document_id(std::to_underlying(id_));
  commit.set_url(url_.Href());
  commit.set_mime_type(mime_type);
  commit.set_charset(charset);
  commit.set_is_program(request_.is_program);
  if (settings.virtual_time_budget_ms) commit.set_virtual_time_budget_ms(*settings.virtual_time_budget_ms);
  return commit;
}

void Navigation::Fail(const std::string& error) { frame_.FailNavigation(error); }

Verdict Navigation::OnMilestone(proto::DocumentEvent::Milestone milestone, const std::string& body_error) {
  if ((milestone == proto::DocumentEvent::COMMITTED) != (state_ == State::kCommitting))
    return Lie("a commit out of turn");
  if (milestone == proto::DocumentEvent::COMMITTED) state_ = State::kLoading;
  if (milestone == proto::DocumentEvent::LOADED) {
    state_ = State::kLoaded;
    body_error_ = body_error;
  }
  return {};
}

Placement Navigation::PlacementOfUrl() const {
  return {frame_.Context(), frame_.Group(), url_.IsAboutBlank() ? std::nullopt : std::optional(Site::Of(url_))};
}

}  // namespace bulkhead::browser
