#include "browser_process/navigation/navigation.h"

#include "base/ascii.h"
#include "base/http/unsafe_sites.h"
#include "base/trace_event.h"
#include "base/url/data_url.h"
#include "base/url/document_url.h"
#include "browser_process/browser.h"
#include "browser_process/downloads/file_name.h"
#include "browser_process/internal_pages/internal_pages.h"
#include "browser_process/navigation/error_page.h"
#include "browser_process/navigation/local_file.h"
#include "browser_process/navigation/navigation_policy.h"
#include "browser_process/plugins/plugin_instance.h"
#include "browser_process/process_model/renderer_host.h"
#include "browser_process/tabs/frame_group.h"
#include "browser_process/tabs/tab.h"
#include "ipc/payload.h"
#include "ipc/security_policies.h"

namespace bulkhead::browser {
namespace {

// Anything else is a download.
bool CanShow(std::string_view type) {
  return type.starts_with("text/") || type.starts_with("image/") || IsJavaScriptMimeType(type) ||
         IsJsonMimeType(type) || IsXmlMimeType(type);
}

std::vector<Origin> OriginsAround(const FrameHost& frame) {
  std::vector<Origin> origins;
  for (const FrameHost* above = frame.Parent(); above; above = above->Parent()) {
    origins.push_back(above->GetPrincipal().origin);
  }
  return origins;
}

std::string_view DirectiveFor(const FrameHost& frame) {
  return frame.IsForPluginElement() ? "object-src" : "frame-src";
}

void TraceStep(const Navigation& navigation, std::string_view step, const trace::Field& detail) {
  if (!trace::IsRecording()) return;
  trace::Instant(
      "navigation", step,
      {{"id", std::to_underlying(navigation.Id())}, {"url", trace::SafeUrl(navigation.GetUrl().Href())}, detail});
}

}  // namespace

Navigation::Navigation(Browser& browser, FrameHost& frame, NavigationRequest request, NavigationCause cause)
    : browser_(browser),
      frame_(frame),
      id_(browser.NewNavigationId()),
      request_(std::move(request)),
      cause_(cause),
      url_(request_.url) {
  if (frame.Parent() && UpgradesInsecureRequests(frame.Parent()->GetPrincipal().policies)) UpgradeIfInsecure(url_);
}

Navigation::~Navigation() { browser_.Network().CancelNavigation(id_); }

void Navigation::Start() {
  state_ = State::kRequesting;
  TraceStep(*this, "start", {"frame", std::to_underlying(frame_.Id())});
  // The renderer takes longest to start, so it is ordered first.
  browser_.Renderers().Anticipate(PlacementOfUrl());
  const bool has_policies = frame_.Parent() && !frame_.Parent()->GetPrincipal().policies.empty();
  const bool is_fetched = url_.IsHttp() && !request_.is_script_result;
  if (is_fetched && !has_policies) return browser_.Network().StartNavigation(*this);
  MessageLoop::Current().Runner().Post(weak_factory_.Guard([this, is_fetched] {
    if (CheckPolicies(/*is_redirected=*/false)) is_fetched ? browser_.Network().StartNavigation(*this) : LoadLocally();
  }));
}

// The renderer has checked a form's own action. https://w3c.github.io/webappsec-csp/#should-block-navigation-request
bool Navigation::CheckPolicies(bool is_redirected) {
  if (is_redirected && request_.is_form_submission) {
    FrameHost* sender = browser_.FindFrame(request_.initiator->frame);
    if (sender && sender->DocumentId() != request_.initiator->document) sender = nullptr;
    if (!PoliciesAllow(request_.initiator->principal.policies, "form-action", url_, is_redirected, request_.url,
                       sender)) {
      frame_.AbandonNavigation("net::ERR_ABORTED");
      return false;
    }
  }
  FrameHost* parent = frame_.Parent();
  if (!parent || url_.Scheme() == "about" || request_.download_name) return true;
  // The parent may not learn where the frame has gone by itself.
  const bool is_parents = request_.initiator && request_.initiator->frame == parent->Id();
  const Url told = is_parents ? request_.url : Url::Parse(Origin::Of(request_.url).Serialize()).value_or(Url());
  if (PoliciesAllow(parent->GetPrincipal().policies, DirectiveFor(frame_), url_, is_redirected, told, parent))
    return true;
  Fail("net::ERR_BLOCKED_BY_CSP");
  return false;
}

proto::RedirectRules Navigation::RulesForRedirects() const {
  proto::RedirectRules rules;
  const auto add = [&rules](const PolicyList& policies, std::string_view effective) {
    ipc::WriteRedirectRules(RedirectRulesOf(policies, effective), rules);
    if (UpgradesInsecureRequests(policies)) rules.set_upgrades_insecure(true);
  };
  if (request_.is_form_submission) add(request_.initiator->principal.policies, "form-action");
  if (frame_.Parent() && !request_.download_name) add(frame_.Parent()->GetPrincipal().policies, DirectiveFor(frame_));
  return rules;
}

void Navigation::LoadLocally() {
  if (url_.IsAboutBlank() && !request_.is_script_result) return OnLocalResponse("text/html", "UTF-8", "");
  if (InheritsOrigin()) {
    const std::optional<MimeType> type = MimeType::Parse(request_.body->content_type);
    return OnLocalResponse(type ? type->Essence() : "text/plain", type ? type->Parameter("charset").value_or("") : "",
                           request_.body->bytes);
  }
  if (url_.Scheme() == "data") {
    const std::optional<DataUrl> data = DataUrl::Process(url_);
    if (!data) return Fail("net::ERR_INVALID_URL");
    return OnLocalResponse(data->mime_type.Essence(), data->mime_type.Parameter("charset").value_or(""), data->body);
  }
  if (url_.Scheme() == "bulkhead") return LoadInternalPage();
  if (url_.Scheme() == "chrome") return CauseFault();
  if (url_.Scheme() == "blob") return Fail("net::ERR_FILE_NOT_FOUND");
  if (url_.Scheme() != "file") return Fail("net::ERR_UNKNOWN_URL_SCHEME");
  const FileAccess access = request_.initiator ? FileAccess::kRegularFilesOnly : FileAccess::kAnything;
  browser_.Files().Run([url = url_, access] { return ReadLocalFile(url, access); },
                       weak_factory_.Guard([this](const std::expected<LocalFile, std::string>& file) {
                         file ? OnLocalResponse(file->mime_type, "", file->bytes) : Fail(file.error());
                       }));
}

void Navigation::LoadInternalPage() {
  const auto show =
      weak_factory_.Guard([this](const std::string& page) { OnLocalResponse("text/html", "UTF-8", page); });
  // The window brings its controls itself. No page can, since what a page asks for has an initiator.
  if (request_.body && !request_.initiator) return OnLocalResponse("text/html", "UTF-8", request_.body->bytes);
  if (!IsInternalPage(url_.Hostname())) return CauseFault();
  if (frame_.Parent()) return Fail("net::ERR_BLOCKED_BY_RESPONSE (an internal page cannot be shown in a frame)");
  MakeInternalPage(frame_, url_.Hostname(), show);
}

// For seeing how the browser copes. Only the user can go to these: see RefuseUrl().
void Navigation::CauseFault() {
  const std::string_view fault = url_.Hostname();
  if (fault == "hang") return OnLocalResponse("text/html", "UTF-8", "<script>for (;;);</script>");
  if (fault == "gpucrash") {
    browser_.Gpu().Kill();
    return Fail("net::ERR_ABORTED (the GPU process has been killed, as asked)");
  }
  if (fault != "crash") {
    return Fail(
        "net::ERR_INVALID_URL (bulkhead:// has newtab, processes, history, bookmarks and downloads, and the faults "
        "are crash, hang and gpucrash)");
  }
  frame_.EnsureDocument();
  if (RendererHost* renderer = frame_.Renderer()) renderer->Crash();
  Fail("net::ERR_ABORTED (the renderer has been crashed, as asked)");
}

void Navigation::OnRedirect(const proto::NavigationRedirected& redirect) {
  std::optional<Url> next = Url::Parse(redirect.url());
  if (!next || !next->IsHttp()) return Fail("net::ERR_UNSAFE_REDIRECT");
  url_ = std::move(*next);
  TraceStep(*this, "redirect", {"status", redirect.head().status()});
  frame_.GetTab().Notify(&TabObserver::OnResponse, *this, redirect.head(), true);
  if (!CheckPolicies(/*is_redirected=*/true)) return;
  browser_.Renderers().Anticipate(PlacementOfUrl());
}

void Navigation::OnNetworkResponse(const proto::NavigationResponded& response) {
  const proto::ResponseHead& head = response.head();
  TraceStep(*this, "response", {"status", head.status()});
  frame_.GetTab().Notify(&TabObserver::OnResponse, *this, head, false);
  if (head.status() == 204 || head.status() == 205) {
    return frame_.AbandonNavigation("net::ERR_ABORTED (HTTP " + std::to_string(head.status()) + " has no content)");
  }
  HttpHeaders headers;
  for (const proto::Header& header : head.headers()) headers.Append(header.name(), header.value());
  if (frame_.Inspection().bypasses_csp()) {
    for (const char* name : {"Content-Security-Policy", "Content-Security-Policy-Report-Only"}) headers.Remove(name);
  }
  const bool has_plugin = head.status() < 400 && browser_.Plugins().Handles(head.mime_type());
  if (request_.download_name || IsAttachment(headers) || !(has_plugin || CanShow(head.mime_type())))
    return SaveResponse(head, headers, std::nullopt);
  if (frame_.Parent() && !MayBeFramed(headers, url_, OriginsAround(frame_))) {
    return Fail("net::ERR_BLOCKED_BY_RESPONSE (it may not be shown in this frame)");
  }
  if (has_plugin) return MakePlugin(head.mime_type()).OpenFromNetwork(id_);
  proto::CommitNavigation commit = PrepareCommit(head.mime_type(), head.charset(), headers);
  commit.set_referrer(response.referrer());
  commit.set_status(head.status());
  if (head.has_timing()) *commit.mutable_timing() = head.timing();
  commit.set_refresh(headers.Get("Refresh").value_or(""));
  if (head.status() >= 400)
    http_error_ = TrimAsciiWhitespace("HTTP " + std::to_string(head.status()) + ' ' + head.status_text());
  // Only now is the site known for certain.
  RendererHost& renderer = browser_.Renderers().Assign(PlacementOfUrl());
  UniqueFd channel =
      browser_.Network().OpenDocumentChannel(renderer.Id(), frame_.Context(), frame_.Id(), principal_, id_);
  if (!channel) {
    browser_.Renderers().ReleaseIfUnused(renderer);
    return Fail("net::ERR_INSUFFICIENT_RESOURCES");
  }
  state_ = State::kCommitting;
  TraceStep(*this, "commit", {"renderer", std::to_underlying(renderer.Id())});
  frame_.Commit(renderer, std::move(commit), ipc::MakeDescriptors(std::move(channel)));
}

void Navigation::OnLocalResponse(std::string_view mime_type, std::string_view charset, std::string_view body) {
  proto::ResponseHead head;
  head.set_url(url_.Href());
  head.set_status(200);
  head.set_mime_type(mime_type);
  frame_.GetTab().Notify(&TabObserver::OnResponse, *this, head, false);
  if (!request_.download_name && browser_.Plugins().Handles(mime_type)) return MakePlugin(mime_type).Open(body);
  if (request_.download_name || !CanShow(mime_type)) return SaveResponse(head, {}, body);
  proto::CommitNavigation commit = PrepareCommit(mime_type, charset, {});
  CommitLocally(std::move(commit), body, PlacementOfUrl());
}

// https://html.spec.whatwg.org/multipage/links.html#as-a-download
void Navigation::SaveResponse(const proto::ResponseHead& head, const HttpHeaders& headers,
                              std::optional<std::string_view> body) {
  DownloadManager& downloads = browser_.Downloads();
  const SandboxFlags sandbox = frame_.Sandbox() | (request_.initiator ? request_.initiator->principal.sandbox : 0);
  is_download_ =
      head.status() < 400 && !(sandbox & kSandboxDownloads) && (request_.download_name || !frame_.IsForPluginElement());
  if (!is_download_ || !downloads.Accepts(frame_.Context(), *this)) {
    return frame_.AbandonNavigation(
        "net::ERR_ABORTED (" + (CanShow(head.mime_type()) ? "a download" : head.mime_type()) + " cannot be shown)");
  }
  downloads.Start({id_, frame_.Context(), frame_.Id(), url_,
                   SuggestFileName(headers, request_.download_name.value_or(""), url_),
                   body ? body->size() : head.expected_size()});
  if (body) {
    downloads.Append(id_, std::string(*body));
    downloads.End(id_, "");
  } else {
    browser_.Network().StartDownload(id_);
  }
  frame_.AbandonNavigation("net::ERR_ABORTED");
}

// https://html.spec.whatwg.org/multipage/document-lifecycle.html#read-ua-inline
PluginInstance& Navigation::MakePlugin(std::string_view mime_type) {
  plugin_ = std::make_unique<PluginInstance>(frame_, std::string(mime_type), url_, [this](const std::string& page) {
    proto::CommitNavigation commit = PrepareCommit("text/html", "UTF-8", {});
    commit.mutable_policy()->clear_security_policies();  // The markup is ours, and must keep its style.
    CommitLocally(std::move(commit), page, PlacementOfUrl());
  });
  return *plugin_;
}

std::string Navigation::Problem() const {
  if (plugin_) return plugin_->Error();
  return body_error_.empty() ? http_error_ : body_error_;
}

void Navigation::CommitLocally(proto::CommitNavigation commit, std::string_view body, const Placement& placement) {
  ipc::Descriptors descriptors = ipc::WritePayload(body, *commit.mutable_body());
  RendererHost& renderer = browser_.Renderers().Assign(placement);
  state_ = State::kCommitting;
  TraceStep(*this, "commit", {"renderer", std::to_underlying(renderer.Id())});
  frame_.Commit(renderer, std::move(commit), std::move(descriptors));
}

proto::CommitNavigation Navigation::PrepareCommit(std::string_view mime_type, std::string_view charset,
                                                  const HttpHeaders& headers) {
  principal_ = PrincipalUnder(SandboxOf(headers));
  // A document that no server has sent takes on the policies of its maker.
  const bool inherits_policies = InheritsOrigin() || (request_.initiator && url_.Scheme() == "data");
  principal_.policies =
      inherits_policies ? request_.initiator->principal.policies : ContentSecurityPolicy::AllIn(headers, url_);
  // As in Chromium, a secure page must ask for document.domain to work.
  if (!InheritsOrigin()) {
    principal_.is_origin_keyed = frame_.Group().KeepKeying(
        principal_.origin, principal_.is_secure_context && headers.Get("Origin-Agent-Cluster") != "?0");
  }
  proto::CommitNavigation commit;
  commit.set_start_time(start_.time_since_epoch() / std::chrono::microseconds(1));
  commit.set_navigation_type(cause_.is_reload                                 ? proto::CommitNavigation::RELOAD
                             : cause_.kind == NavigationCause::Kind::kRevisit ? proto::CommitNavigation::BACK_FORWARD
                                                                              : proto::CommitNavigation::NAVIGATE);
  commit.set_frame_id(std::to_underlying(frame_.Id()));
  commit.set_document_id(std::to_underlying(id_));
  commit.set_url(url_.Href());
  commit.set_mime_type(mime_type);
  commit.set_charset(charset);
  commit.set_default_encoding(browser_.GetSettings().default_encoding);
  commit.set_is_program(request_.is_program && !unreachable_url_);
  proto::DocumentPolicy& policy = *commit.mutable_policy();
  policy.set_principal_url(principal_.url.Href());
  policy.set_origin(principal_.origin.Key());
  policy.set_sandbox(principal_.sandbox);
  policy.set_is_secure_context(principal_.is_secure_context);
  policy.set_is_origin_keyed(principal_.is_origin_keyed);
  policy.set_storage_key(principal_.StorageKey().value_or(""));
  for (const ContentSecurityPolicy& each : principal_.policies)
    *policy.add_security_policies() = ipc::WritePolicy(each);
  policy.set_referrer_policy(std::to_underlying(ReferrerPolicyOf(headers).value_or(ReferrerPolicy{})));
  if (InheritsOrigin()) {
    policy.set_referrer_policy(std::to_underlying(request_.initiator->referrer_policy));
    if (url_.Scheme() != "blob") policy.set_maker_frame_id(std::to_underlying(request_.initiator->frame));
    if (url_.Scheme() == "about") policy.set_base_url(request_.initiator->base_url.Href());
    if (cause_.kind == NavigationCause::Kind::kInitial)
      commit.set_referrer(request_.initiator->referrer.HrefWithoutFragment());
  }
  // The budget is for the pages that the user named.
  const std::optional<uint64_t> budget = browser_.GetSettings().virtual_time_budget_ms;
  if (budget && !frame_.Parent() && !frame_.GetTab().Creator()) commit.set_virtual_time_budget_ms(*budget);
  return commit;
}

bool Navigation::InheritsOrigin() const {
  return request_.initiator && (url_.IsAboutBlank() || request_.is_script_result ||
                                (request_.body && (IsAboutSrcdoc(url_) || url_.Scheme() == "blob")));
}

// https://html.spec.whatwg.org/multipage/document-sequences.html#determining-the-origin
Principal Navigation::PrincipalUnder(SandboxFlags header_sandbox) const {
  Principal principal = InheritsOrigin() ? request_.initiator->principal : Principal{url_, Origin::Of(url_)};
  principal.sandbox |= header_sandbox | frame_.Sandbox();
  if (principal.sandbox & kSandboxOrigin || principal.origin.Key().empty()) {
    principal.origin = Origin::Opaque(std::to_underlying(id_));
  }
  const Url& url = principal.url;
  const FrameHost* parent = frame_.Parent();
  principal.is_secure_context = (!parent || parent->GetPrincipal().is_secure_context) &&
                                (url.IsHttp() ? IsTrustworthyHttpUrl(url) : url.Scheme() == "file");
  principal.partition.reset();
  if (parent && (parent->GetPrincipal().partition || Site::Of(parent->GetPrincipal().url) != Site::Of(url))) {
    principal.partition = Site::Of(frame_.GetTab().MainFrame().GetPrincipal().url);
  }
  return principal;
}

Placement Navigation::PlacementOfUrl() const {
  Placement placement = {frame_.Context(), frame_.Group().Id(), std::nullopt};
  const Url& url = InheritsOrigin() ? request_.initiator->principal.url : url_;
  if (!url.IsAboutBlank()) placement.site = Site::Of(url);
  // These documents hold nothing but what their maker already has.
  if (request_.initiator && (InheritsOrigin() || (frame_.Parent() && url_.Scheme() == "data"))) {
    placement.maker = request_.initiator->renderer;
  } else if (!placement.site && frame_.Renderer()) {
    placement.maker = frame_.Renderer()->Id();
  }
  return placement;
}

void Navigation::Fail(const std::string& error) {
  TraceStep(*this, "fail", {"error", error});
  if (request_.download_name) return frame_.AbandonNavigation(error);  // It was never to replace the page.
  if (!frame_.Parent() && !HasErrorPage(error)) return frame_.FailNavigation(error);
  browser_.Network().CancelNavigation(id_);
  const Tab& tab = frame_.GetTab();
  tab.Notify(&TabObserver::OnNavigationFailed, *this, error);
  if (frame_.Parent()) {
    tab.Notify(&TabObserver::OnConsoleMessage, "Cannot show " + url_.Href() + " in a frame: " + error);
  } else if (error == kUnsafeSiteError) {
    http_error_ = error;  // The warning is the load's result.
  } else {
    tab.Notify(&TabObserver::OnLoadFinished, LoadOutcome{url_.Href() + ": " + error, /*has_document=*/false});
  }
  ShowErrorPage(error);
}

// The address is the one that automation clients know from Chromium.
void Navigation::ShowErrorPage(const std::string& error) {
  unreachable_url_ = std::exchange(url_, *Url::Parse("chrome-error://chromewebdata/"));
  Placement placement = PlacementOfUrl();
  // To its parent, a frame that has failed must look like one that shows another origin, or a page could find out what
  // the user may load. It is in the parent's renderer, and so it is told nothing.
  if (frame_.Parent()) placement.maker = frame_.Parent()->Renderer()->Id();
  const std::string page = frame_.Parent() ? "" : ErrorPageFor(*unreachable_url_, error);
  CommitLocally(PrepareCommit("text/html", "UTF-8", {}), page, placement);
}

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

}  // namespace bulkhead::browser
