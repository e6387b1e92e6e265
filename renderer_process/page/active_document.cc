#include "renderer_process/page/active_document.h"

#include "base/http/mime_type.h"
#include "base/trace_event.h"
#include "ipc/payload.h"
#include "ipc/security_policies.h"
#include "renderer_process/bindings/content_security.h"
#include "renderer_process/bindings/discarded_documents.h"
#include "renderer_process/bindings/modules/modules.h"
#include "renderer_process/bindings/start_up_garbage.h"
#include "renderer_process/bindings/window_proxy.h"
#include "renderer_process/css/element_style.h"
#include "renderer_process/dom/content_security.h"
#include "renderer_process/dom/document_type.h"
#include "renderer_process/dom/tree_traversal.h"
#include "renderer_process/html/elements/document_elements.h"
#include "renderer_process/html/elements/html_plugin_element.h"
#include "renderer_process/html/events/page_transition_event.h"
#include "renderer_process/html/parser/document_decoder.h"
#include "renderer_process/html/serializer.h"
#include "renderer_process/html/viewport_meta.h"
#include "renderer_process/layout/frame_geometry.h"
#include "renderer_process/layout/layout_engine.h"
#include "renderer_process/loader/fetch_messages.h"
#include "renderer_process/page/emulation.h"
#include "renderer_process/page/frame.h"
#include "renderer_process/page/frame_tree.h"
#include "renderer_process/web/frames/history.h"
#include "renderer_process/web/frames/user_activation.h"
#include "renderer_process/web/performance.h"
#include "renderer_process/web/screen.h"
#include "renderer_process/web/window.h"

namespace bulkhead::page {

using scheduler::TaskSource;

ActiveDocument::ActiveDocument(RendererServices& services, Frame& frame, const proto::CommitNavigation& commit,
                               web::Window* window)
    : services_(services),
      frame_(frame),
      reporter_(services.Browser(), commit.document_id()),
      principal_url_(Url::Parse(commit.policy().principal_url()).value()),
      sandbox_(commit.policy().sandbox()),
      is_program_(commit.is_program()),
      default_encoding_(Encoding::ForLabel(commit.default_encoding())),
      is_placeholder_(commit.is_placeholder()),
      is_initial_(commit.has_new_frame() || is_placeholder_),
      restores_scroll_itself_(commit.is_scroll_manual()),
      owner_sequence_(commit.owner_sequence()),
      storage_(services.Browser(), commit),
      databases_(services.Browser(), commit.policy().storage_key()),
      fetcher_(services.async_http, commit.document_id(), principal_url_),
      workers_(services.workers,
               {commit.document_id(), principal_url_,
                commit.state().inspection().user_agent().empty() ? services.user_agent
                                                                 : commit.state().inspection().user_agent(),
                commit.policy().storage_key()}),
      loader_(
          {Url::Parse(commit.url()).value(), is_program_ ? "text/html" : commit.mime_type(), commit.charset(),
           commit.referrer(), dom::As<html::HtmlPluginElement>(frame.Context().Owner()) != nullptr, default_encoding_},
          this),
      window_(&MakeWindow(commit, window)),
      realm_(*window_) {
  fetcher_.SetReferrerPolicy(ReferrerPolicyNumbered(commit.policy().referrer_policy()));

  AdoptPolicies(commit);
  AdoptTiming(commit);
  if (const auto base_url = Url::Parse(commit.policy().base_url())) Document().SetFallbackBaseUrl(*base_url);
  if (window || !commit.history_state().empty()) window_->GetHistory().SetSerializedState(commit.history_state());
  if (commit.is_scroll_manual()) window_->GetHistory().SetScrollManual(true);
  window ? bindings::DidReplaceDocument(*window) : frame.ShowWindow(window_.Get());
}

ActiveDocument::~ActiveDocument() {
  inspector_.reset();
  Detach();
  bindings::DidDiscardDocument();
}

web::Window& ActiveDocument::MakeWindow(const proto::CommitNavigation& commit, web::Window* kept) {
  web::FrameClient& client = *this;
  const proto::DocumentPolicy& policy = commit.policy();
  web::WindowSecurity security = {Origin::FromKey(policy.origin()), policy.is_secure_context(),
                                  policy.is_origin_keyed()};
  const Frame* maker = frame_.Tree().Find(policy.maker_frame_id());
  const web::Window* makers = maker ? maker->Context().LocalWindow() : nullptr;
  if (makers && makers->GetOrigin().IsSameOrigin(security.origin)) security.domain = makers->Security().domain;
  if (!kept) return *Make<web::Window>(Document(), client, frame_.Context(), std::move(security));
  kept->TakeOver(Document(), client, std::move(security));
  return *kept;
}

void ActiveDocument::AdoptPolicies(const proto::CommitNavigation& commit) {
  bindings::ReportViolationsTo(*window_);
  fetcher_.Policies().SetStatus(commit.status());
  // The markup around a text or an image is ours, and must keep its style.
  if (commit.mime_type() != "text/html" && !IsXmlMimeType(commit.mime_type())) return;
  for (const proto::SecurityPolicy& policy : commit.policy().security_policies())
    fetcher_.Policies().Add(ipc::ReadPolicy(policy));
}

// The page's clock starts with its navigation, unless it is virtual, when no real delay may show in it.
void ActiveDocument::AdoptTiming(const proto::CommitNavigation& commit) {
  const TimeTicks now = scheduler::EventLoop::Current().Now();
  const TimeDelta age = Clock::now() - TimeTicks(std::chrono::microseconds(commit.start_time()));
  loader::FetchTiming& timing = fetcher_.Timings().navigation;
  timing.url = commit.url();
  timing.start = commit.start_time() && !commit.has_virtual_time_budget_ms() ? now - age : now;
  timing.status = static_cast<int>(commit.status());
  if (commit.has_body()) timing.end = now;
  if (commit.has_timing()) timing.network = loader::ReadNetworkTiming(commit.timing());
  fetcher_.Timings().navigation_type = static_cast<loader::NavigationType>(commit.navigation_type());
  window_->RestartTimeline(timing.start);
}

// The browser needs it too, for the frames inside this one and for the documents that inherit from it.
void ActiveDocument::AddMetaPolicy(std::string_view content) {
  if (fetcher_.Policies().IsBypassed()) return;
  // A style attribute is checked when it is first read, and those that are there already are not for this policy.
  for (dom::Element& element : dom::DescendantElementsOf(Document())) css::StyleAttributeOf(element);
  fetcher_.Policies().Add(ContentSecurityPolicy::FromMeta(content, principal_url_));
  proto::DocumentEvent event;
  event.set_meta_policy(content.substr(0, Url::kMaxLength));
  reporter_.Send(std::move(event));
}

void ActiveDocument::OnBlockedNavigation(const proto::BlockedNavigation& blocked) {
  fetcher_.Policies().Report(
      {ipc::ReadPolicy(blocked.policy()), blocked.effective_directive(), blocked.directive(), blocked.url()});
}

void ActiveDocument::Start(const proto::CommitNavigation& commit, ipc::Descriptors descriptors) {
  reporter_.Reached(proto::DocumentEvent::COMMITTED);
  SetState(commit.state());
  window_support_.Start(commit, realm_.GetRealm());
  if (commit.has_virtual_time_budget_ms()) {
    services_.virtual_time.Grant(
        std::chrono::milliseconds(commit.virtual_time_budget_ms()),
        weak_factory_.Guard([this] { reporter_.Reached(proto::DocumentEvent::VIRTUAL_TIME_SPENT); }));
  }
  if (!commit.is_paused()) return LoadBody(commit, std::move(descriptors));
  resume_ = [this, commit, descriptors = std::move(descriptors)] mutable { LoadBody(commit, std::move(descriptors)); };
}

void ActiveDocument::Resume() {
  if (Task resume = std::exchange(resume_, nullptr)) resume();
}

// https://html.spec.whatwg.org/multipage/document-lifecycle.html#unload-a-document
void ActiveDocument::FireUnloadEvents() {
  if (is_placeholder_) return;
  const FrameTree::Unloading unloading(*this);
  const html::PageTransitionEventInit init = {{.bubbles = true, .cancelable = true}};
  if (window_->IsCompletelyLoaded())
    window_->FireEvent(*Make<html::PageTransitionEvent>("pagehide"_name, init), &Document());
  if (!IsDetached()) window_support_.Hide();
  window_->FireEvent(*Make<dom::Event>("unload"_name), &Document());
}

web::Window* ActiveDocument::ReleaseWindowFor(const Origin& next_origin) {
  has_released_window_ =
      is_placeholder_ && window_->GetOrigin().IsSameOrigin(next_origin) && !window_->Security().HasSetDomain();
  return has_released_window_ ? window_.Get() : nullptr;
}

void ActiveDocument::Detach() {
  if (IsDetached()) return;
  if (!has_released_window_) window_->Detach();
  Document().Detach();
  tasks_.Cancel();
  fetcher_.Detach();
  children_.Forget();
  navigator_.DidAbandonNavigation();
}

Size ActiveDocument::Viewport() {
  UpdateViewport();
  return viewport_.value_or(Size());
}

void ActiveDocument::UpdateViewport() {
  if (dom::Element* owner = frame_.Context().Owner()) SetViewport(layout::SizeInsideFrame(*owner));
  if (!phone_) return;
  SetViewport(html::MobileViewportOf(Document(), *phone_));
  window_->GetScreen().SetPageScale(static_cast<double>(phone_->width) / std::max(viewport_->width, 1));
}

void ActiveDocument::SetViewport(Size size) {
  if (size == viewport_) return;
  if (viewport_) tasks_.Post(TaskSource::kRendering, [this] { window_->FireEvent("resize"_name); });
  viewport_ = size;
  layout::LayoutEngine::From(Document()).SetViewport(ToSizeF(size));
}

void ActiveDocument::SetState(const proto::FrameState& state) {
  const Size size = {static_cast<int>(state.viewport_width()), static_cast<int>(state.viewport_height())};
  phone_ = state.screen().is_mobile() && !frame_.Context().Parent() ? std::optional(size) : std::nullopt;
  UpdateScreen(*this, state.screen());
  // Where the parent is local, it is asked instead.
  if (!frame_.Context().Owner()) phone_ ? UpdateViewport() : SetViewport(size);
  const proto::Inspection before = std::exchange(inspection_, state.inspection());
  UpdateEmulation(*this, before, state);
  if (before.is_offline() != inspection_.is_offline() && Document().DocumentElement()) {
    tasks_.Post(TaskSource::kNetworking,
                [this] { window_->FireEvent(inspection_.is_offline() ? "offline"_name : "online"_name); });
  }
  for (const proto::Inspection::Binding& binding : inspection_.bindings()) {
    Inspector().AddBinding(binding.name(),
                           binding.has_world() ? std::optional(bindings::WorldId{binding.world()}) : std::nullopt);
  }
  if (inspector_ || inspection_.reports_runtime_events())
    Inspector().SetReportsEvents(inspection_.reports_runtime_events());
  if (inspection_.reports_network_quiet() && !quiet_watch_ && !is_placeholder_) {
    quiet_watch_.emplace([this](proto::DocumentEvent::Milestone milestone) { reporter_.Reached(milestone); });
    fetcher_.ObserveFetchCount([this](size_t count) { quiet_watch_->OnFetchCount(count); });
  }
}

inspector::Agent& ActiveDocument::Inspector() {
  const auto on_event = [this](bindings::WorldId world, std::string_view method, const std::string& params) {
    reporter_.InspectorEvent(std::to_underlying(world), method, params);
  };
  return inspector_ ? *inspector_ : inspector_.emplace(*window_, realm_, reporter_.DocumentId(), on_event);
}

void ActiveDocument::LoadBody(const proto::CommitNavigation& commit, ipc::Descriptors descriptors) {
  // Style asks for font metrics through it.
  layout::LayoutEngine::From(Document());
  // Only now, since a client may ask for it while a new frame waits.
  if (inspection_.bypasses_csp()) {
    fetcher_.Policies().Replace({});
    fetcher_.Policies().Bypass();
  }
  if (!commit.refresh().empty()) html::ApplyRefresh(Document(), commit.refresh());
  if (!commit.has_body()) {
    body_fetch_ = fetcher_.AdoptNavigation(std::move(descriptors.at(0)),
                                           {.on_data = [this](const std::string& chunk) { loader_.Append(chunk); },
                                            .on_done =
                                                [this](const loader::FetchResult& result) {
                                                  body_error_ = result.error_or("");
                                                  loader_.Finish();
                                                }});
  } else if (std::optional<std::string> body = ipc::ReadPayload(commit.body(), descriptors);
             body == "" && Document().GetUrl().IsAboutBlank()) {
    // A blank page is whole at once, so the very next command finds its body.
    loader_.Finish();
  } else {
    if (!body) body_error_ = "net::ERR_INSUFFICIENT_RESOURCES";
    tasks_.Post(TaskSource::kNetworking, [this, body = std::move(body).value_or("")] {
      loader_.Append(is_program_ ? "<!DOCTYPE html>" : std::string_view(body));
      loader_.Finish();
      if (is_program_) RunProgram(body);
    });
  }
  // A frame's first document is complete when the script that made the frame goes on, and fires no events.
  if (is_initial_) Document().AbortLoading();
  if (is_placeholder_) return;
  for (const proto::Inspection::Script& script : inspection_.new_document_scripts()) {
    Inspector().RunScript(bindings::WorldId{script.world()}, script.source());
  }
  if (commit.has_new_frame()) {
    DidLoadDomContent();
    DidLoad();
  }
}

void ActiveDocument::RunProgram(std::string_view source) {
  html::DocumentDecoder decoder(std::nullopt, default_encoding_.value_or(Encoding::Utf8()),
                                html::DocumentDecoder::Syntax::kText);
  const DomString text(decoder.Decode(source, /*at_end=*/true));
  if (decoder.MayHaveMisread()) ReportMisreading();
  RunClassicScript({.source = text, .url = principal_url_.Href()});
  scheduler::EventLoop::Current().NotifyWhenIdle(
      weak_factory_.Guard([this] { reporter_.Loaded(body_error_, /*spares_load_event=*/false); }));
}

bool ActiveDocument::MayBeOpenedBy(const dom::Document& writer) const {
  const web::Window* window = web::Window::Of(writer);
  return !window || window == window_.Get() || window->GetOrigin().IsSameOrigin(window_->GetOrigin());
}

// 8. What is written must not be swept away by a navigation that was on its way.
void ActiveDocument::WillOpen(bool is_about_to_refresh) {
  navigator_.WillOpenDocument();
  if (!navigator_.IsNavigating() && !is_about_to_refresh) return;
  navigator_.CancelNavigation();
  fetcher_.AbortAll();
}

void ActiveDocument::DidOpen(const dom::Document* writer) {
  is_placeholder_ = is_initial_ = false;
  if (writer && writer != &Document()) entries_.TakeUrl(*Url::Parse(writer->GetUrl().HrefWithoutFragment()));
  if (ActiveDocument* parent = frame_.ParentDocument()) owner_sequence_ = parent->Children().WillLoadAgain(*this);
  reporter_.Reached(proto::DocumentEvent::OPENED);
}

void ActiveDocument::DidLeaveOpen() {
  window_->MarkCompletelyLoaded();
  reporter_.Loaded(body_error_, /*spares_load_event=*/true);
}

void ActiveDocument::ReportMisreading() const {
  if (default_encoding_) return;
  proto::DocumentEvent event;
  event.set_may_be_misread(true);
  reporter_.Send(std::move(event));
}

void ActiveDocument::DidLoadDomContent() {
  if (loader_.MayHaveMisread()) ReportMisreading();
  restores_scroll_itself_ ? void(Document().UpdateTargetElement()) : entries_.ScrollToFragment();
  window_support_.DidReachMilestone(/*is_last=*/false);
  if (!frame_.Context().Parent()) Document().FlushAutofocusCandidates();
  reporter_.Reached(proto::DocumentEvent::DOM_CONTENT_LOADED);
}

void ActiveDocument::DidLoad() {
  if (web::Performance* performance = window_->PerformanceIfMade()) performance->DidLoadDocument();
  window_->MarkCompletelyLoaded();
  window_support_.DidReachMilestone(/*is_last=*/true);
  if (is_program_) return;
  bindings::CollectStartUpGarbageSoon();
  // An <iframe> in this renderer need not wait for the browser's word. That of a first document has had its event.
  ActiveDocument* parent = is_initial_ || navigator_.IsNavigating() ? nullptr : frame_.ParentDocument();
  const bool tells_owner = parent && parent->Children().AwaitsLoadOf(frame_.Id(), owner_sequence_);
  reporter_.Loaded(body_error_, /*spares_load_event=*/tells_owner);
  if (tells_owner) return parent->Children().DidLoad(frame_.Id(), /*fires_load_event=*/true, /*has_resource=*/true);
  if (!trace::IsRecordingSteps() || frame_.Context().Parent()) return;
  scheduler::EventLoop::Current().NotifyWhenIdle(
      weak_factory_.Guard([this] { reporter_.Reached(proto::DocumentEvent::IDLE); }));
}

proto::InputOutcome ActiveDocument::HandleInput(const proto::InputEvent& event) {
  if (event.has_mouse() ? event.mouse().type() == proto::MouseInput::PRESS : !event.has_drag() && !event.has_scroll()) {
    for (const web::BrowsingContext* frame = &frame_.Context(); frame; frame = frame->Parent()) {
      if (web::Window* window = frame->LocalWindow()) window->GetUserActivation().Activate();
    }
  }
  const web::BrowsingContext* parent = frame_.Context().Parent();
  return input_.Handle(event, parent ? parent->Id() : 0);
}

void ActiveDocument::ChooseFiles(dom::Element& input) {
  if (inspection_.intercepts_file_chooser()) Inspector().ReportFileChooser(input);
}

void ActiveDocument::SetContent(std::string_view markup) {
  if (Document().Open() && Document().Write({DomString::FromUtf8(markup)})) std::ignore = Document().Close();
}

void ActiveDocument::StopLoading() {
  stopped_ = true;
  body_fetch_.reset();
  loader_.Stop();
  fetcher_.AbortAll();
}

// There will be no load event, but whoever waits for this page must not wait for ever.
void ActiveDocument::StopByScript() {
  Document().NoteStopByScript();
  const bool was_loading = Document().GetReadiness() != html::Readiness::kComplete;
  StopLoading();
  stopped_ = false;
  if (was_loading) tasks_.Post(TaskSource::kDomManipulation, [this] { DidLoad(); });
}

// As Chromium's --dump-dom has it: the doctype on a line of its own, then the root element.
std::string ActiveDocument::Serialize() const {
  std::string markup;
  if (const dom::DocumentType* doctype = Document().Doctype()) markup = html::SerializeNode(*doctype).ToUtf8() + '\n';
  if (const dom::Element* root = Document().DocumentElement()) markup += html::SerializeNode(*root).ToUtf8();
  return markup;
}

dom::EventTarget* ActiveDocument::GetWindow() { return window_.Get(); }

void ActiveDocument::RunClassicScript(const dom::ClassicScript& script) {
  if (!(Sandbox() & kSandboxScripts)) realm_.RunClassicScript(script);
}

dom::EventListener* ActiveDocument::CompileEventHandler(dom::EventTarget& target, dom::Element& owner, const Atom& type,
                                                        const DomString& source) {
  if (Sandbox() & kSandboxScripts || !dom::AllowsInlineAttribute(owner, "script-src-attr", source)) return nullptr;
  return realm_.CompileEventHandler(target, owner, type, source);
}

dom::ModuleHost* ActiveDocument::Modules() { return &bindings::ModulesOf(*window_); }

std::string ActiveDocument::GetCookies() { return principal_url_.IsHttp() ? fetcher_.GetCookies() : ""; }

void ActiveDocument::SetCookie(std::string_view cookie) {
  if (principal_url_.IsHttp()) fetcher_.SetCookie(cookie);
}

}  // namespace bulkhead::page
