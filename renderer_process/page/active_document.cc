#include "renderer_process/page/active_document.h"

#include "base/url/percent_encoding.h"
#include "base/url/storage_key.h"
#include "ipc/payload.h"
#include "renderer_process/dom/document_type.h"
#include "renderer_process/html/serializer.h"
#include "renderer_process/layout/geometry.h"
#include "renderer_process/layout/layout_engine.h"
#include "renderer_process/web/window.h"

namespace bulkhead::page {

using scheduler::TaskSource;

ActiveDocument::ActiveDocument(RendererServices& services, const proto::CommitNavigation& commit,
                               ipc::Descriptors descriptors)
    : services_(services),
      reporter_(services.Browser(), commit.document_id()),
      committed_url_(Url::Parse(commit.url()).value()),
      is_program_(commit.is_program()),
      storage_(services.Browser(), commit.frame_id(), commit.document_id(), commit.url()),
      frame_clock_([this](TimeTicks frame_time) { UpdateTheRendering(frame_time); }),
      fetcher_(services.async_http, commit.document_id(), committed_url_),
      loader_({committed_url_, is_program_ ? "text/html" : commit.mime_type(), commit.charset(), commit.referrer()},
              this),
      window_(Make<web::Window>(Document(), static_cast<web::FrameClient&>(*this))),
      realm_(*window_) {
  reporter_.Reached(proto::DocumentEvent::COMMITTED);
  LoadBody(commit, std::move(descriptors));
  SetState(commit.state());
  for (const proto::Inspection::Script& script : commit.state().inspection().new_document_scripts()) {
    Inspector().RunScript(bindings::WorldId{script.world()}, script.source());
  }
  if (commit.has_virtual_time_budget_ms()) {
    services.virtual_time.Grant(std::chrono::milliseconds(commit.virtual_time_budget_ms()), weak_factory_.Guard([this] {
      reporter_.Reached(proto::DocumentEvent::VIRTUAL_TIME_SPENT);
    }));
  }
}

ActiveDocument::~ActiveDocument() {
  inspector_.reset();
  window_->Detach();
  Document().Detach();
}

void ActiveDocument::SetState(const proto::FrameState& state) {
  const Size viewport = {static_cast<int>(state.viewport_width()), static_cast<int>(state.viewport_height())};
  if (viewport != viewport_) {
    layout::LayoutEngine::From(Document()).SetViewport(ToSizeF(viewport));
    if (!viewport_.IsEmpty()) tasks_.Post(TaskSource::kRendering, [this] { window_->FireEvent("resize"_name); });
    viewport_ = viewport;
  }
  const proto::Inspection& inspection = state.inspection();
  if (inspector_ || inspection.reports_runtime_events())
    Inspector().SetReportsEvents(inspection.reports_runtime_events());
  if (inspection.reports_network_quiet() && !quiet_watch_) {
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
  if (!commit.has_body()) {
    body_fetch_ = fetcher_.AdoptNavigation(std::move(descriptors.at(0)),
                                           {.on_data = [this](const std::string& chunk) { loader_.Append(chunk); },
                                            .on_done =
                                                [this](const loader::FetchResult& result) {
                                                  body_error_ = result.error_or("");
                                                  loader_.Finish();
                                                }});
    return;
  }
  std::optional<std::string> body = ipc::ReadPayload(commit.body(), descriptors);
  if (!body) body_error_ = "net::ERR_INSUFFICIENT_RESOURCES";
  // A blank page is whole at once, so the very next command finds its body.
  if (committed_url_.IsAboutBlank()) return loader_.Finish();
  tasks_.Post(TaskSource::kNetworking, [this, body = std::move(body).value_or("")] {
    loader_.Append(is_program_ ? "<!DOCTYPE html>" : std::string_view(body));
    loader_.Finish();
    if (is_program_) RunProgram(body);
  });
}

void ActiveDocument::RunProgram(std::string_view source) {
  RunClassicScript({.source = DomString(Encoding::Utf8().Decode(source)), .url = committed_url_.Href()});
  scheduler::EventLoop::Current().NotifyWhenIdle(
      weak_factory_.Guard([this] { reporter_.Reached(proto::DocumentEvent::LOADED, body_error_); }));
}

void ActiveDocument::DidLoadDomContent() {
  ScrollToFragment();
  reporter_.Reached(proto::DocumentEvent::DOM_CONTENT_LOADED);
}

void ActiveDocument::DidLoad() {
  if (!is_program_) reporter_.Reached(proto::DocumentEvent::LOADED, body_error_);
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

// As Chromium's --dump-dom has it: the doctype on a line of its own, then the root element.
std::string ActiveDocument::Serialize() const {
  std::string markup;
  if (const dom::DocumentType* doctype = Document().Doctype()) markup = html::SerializeNode(*doctype).ToUtf8() + '\n';
  if (const dom::Element* root = Document().DocumentElement()) markup += html::SerializeNode(*root).ToUtf8();
  return markup;
}

// With no window to show it, a frame needs no layout and no paint.
// https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering
void ActiveDocument::UpdateTheRendering(TimeTicks frame_time) {
  if (Document().IsRenderBlocked()) return;
  layout::RunScrollSteps(Document());
  window_->RunAnimationFrameCallbacks(frame_time);
}

void ActiveDocument::PrepareToPaint(Task on_ready) {
  if (stopped_) return on_ready();
  UpdateTheRendering(scheduler::EventLoop::Current().Now());
  // Only style knows which background images are used, and it may not have run yet.
  fetcher_.WhenImagesHaveLoaded([this] { layout::LayoutEngine::From(Document()).UpdateLayout(); }, std::move(on_ready));
}

Rect ActiveDocument::VisibleRect() const {
  return Rect::At({static_cast<int>(layout::ScrollX(Document())), static_cast<int>(layout::ScrollY(Document()))},
                  viewport_);
}

Rect ActiveDocument::WholePage() const {
  dom::Element* scroller = layout::ScrollingElement(Document());
  const Rect content = scroller ? Rect{0, 0, layout::ScrollWidth(*scroller), layout::ScrollHeight(*scroller)} : Rect{};
  return content.Union(Rect::At({}, viewport_));
}

paint::PaintedDocument ActiveDocument::Paint(const Rect& area) const {
  const Rect visible = VisibleRect();
  const int margin = std::max(
      {0, visible.x - area.x, visible.y - area.y, area.Right() - visible.Right(), area.Bottom() - visible.Bottom()});
  return paint::PaintDocument(Document(), static_cast<float>(margin));
}

dom::EventTarget* ActiveDocument::GetWindow() { return window_.Get(); }

dom::EventListener* ActiveDocument::CompileEventHandler(dom::EventTarget& target, dom::Element& owner, const Atom& type,
                                                        const DomString& source) {
  return realm_.CompileEventHandler(target, owner, type, source);
}

web::StorageBackend* ActiveDocument::GetStorageBackend() { return StorageKeyOf(committed_url_) ? &storage_ : nullptr; }

std::string ActiveDocument::GetCookies() { return committed_url_.IsHttp() ? fetcher_.GetCookies() : ""; }

void ActiveDocument::SetCookie(std::string_view cookie) {
  if (committed_url_.IsHttp()) fetcher_.SetCookie(cookie);
}

// What stays in this document is done here, and the rest is the browser's to decide.
// https://html.spec.whatwg.org/multipage/browsing-the-web.html#navigate
void ActiveDocument::Navigate(dom::NavigationParams params) {
  const Url& url = params.url;
  if (url.Scheme() == "javascript") {
    const std::string source = PercentDecode(std::string_view(url.Href()).substr(url.Protocol().size()));
    tasks_.Post(TaskSource::kNavigation, [this, source] {
      RunClassicScript({.source = DomString::FromUtf8(source), .url = Document().GetUrl().Href()});
    });
  } else if (url.Href().size() > Url::kMaxLength) {
    Warn("A navigation was refused, because its URL is longer than 2 MiB.");
  } else if (url.Fragment() && url.HrefWithoutFragment() == Document().GetUrl().HrefWithoutFragment()) {
    NavigateToFragment(url);
  } else {
    BeginNavigation(url);
  }
}

void ActiveDocument::BeginNavigation(const Url& url) {
  pending_navigation_.emplace();
  reporter_.BeginNavigation(url);
}

// https://html.spec.whatwg.org/multipage/browsing-the-web.html#navigate-fragid
void ActiveDocument::NavigateToFragment(const Url& url) {
  const Url old_url = Document().GetUrl();
  Document().SetUrl(url);
  reporter_.UrlChanged(url);
  ScrollToFragment();
  if (old_url.Fragment() != url.Fragment()) window_->FireHashChangeSoon(old_url, url);
}

void ActiveDocument::ScrollToFragment() {
  if (!Document().GetUrl().Fragment()) return;
  if (dom::Element* target = Document().UpdateTargetElement()) layout::ScrollIntoView(*target, {});
}

}  // namespace bulkhead::page
