#include "renderer_process/page/active_document.h"

#include "base/url/percent_encoding.h"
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
      viewport_{static_cast<int>(commit.viewport_width()), static_cast<int>(commit.viewport_height())},
      is_program_(commit.is_program()),
      frame_clock_([this](TimeTicks frame_time) { UpdateTheRendering(frame_time); }),
      fetcher_(services.async_http, commit.document_id(), committed_url_),
      loader_({committed_url_, is_program_ ? "text/html" : commit.mime_type(), commit.charset(), commit.referrer()},
              this),
      window_(Make<web::Window>(Document(), static_cast<web::FrameClient&>(*this))),
      realm_(*window_) {
  layout::LayoutEngine::From(Document()).SetViewport(ToSizeF(viewport_));
  reporter_.Committed();
  LoadBody(commit, std::move(descriptors));
  if (commit.has_virtual_time_budget_ms()) {
    services.virtual_time.Grant(std::chrono::milliseconds(commit.virtual_time_budget_ms()),
                                weak_factory_.Guard([this] { reporter_.VirtualTimeSpent(); }));
  }
}

ActiveDocument::~ActiveDocument() {
  window_->Detach();
  Document().Detach();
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
  tasks_.Post(TaskSource::kNetworking, [this, body = std::move(body).value_or("")] {
    loader_.Append(is_program_ ? "<!DOCTYPE html>" : std::string_view(body));
    loader_.Finish();
    if (is_program_) RunProgram(body);
  });
}

void ActiveDocument::RunProgram(std::string_view source) {
  RunClassicScript({.source = DomString(Encoding::Utf8().Decode(source)), .url = committed_url_.Href()});
  scheduler::EventLoop::Current().NotifyWhenIdle(weak_factory_.Guard([this] { reporter_.Loaded(body_error_); }));
}

void ActiveDocument::DidLoad() {
  if (!is_program_) reporter_.Loaded(body_error_);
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

void ActiveDocument::Paint(std::move_only_function<void(paint::PaintedDocument, Rect)> on_painted) {
  Task paint = [this, on_painted = std::move(on_painted)] mutable {
    paint::PaintedDocument painted = paint::PaintDocument(Document());
    const Point corner = {static_cast<int>(painted.scroll_offset.x), static_cast<int>(painted.scroll_offset.y)};
    on_painted(std::move(painted), Rect::At(corner, viewport_));
  };
  if (stopped_) return paint();
  UpdateTheRendering(scheduler::EventLoop::Current().Now());
  // Only style knows which background images are used, and it may not have run yet.
  layout::LayoutEngine::From(Document()).UpdateLayout();
  fetcher_.WhenImagesHaveLoaded(std::move(paint));
}

dom::EventTarget* ActiveDocument::GetWindow() { return window_.Get(); }

dom::EventListener* ActiveDocument::CompileEventHandler(dom::EventTarget& target, dom::Element& owner, const Atom& type,
                                                        const DomString& source) {
  return realm_.CompileEventHandler(target, owner, type, source);
}

std::string ActiveDocument::GetCookies() { return committed_url_.IsHttp() ? fetcher_.GetCookies() : ""; }

void ActiveDocument::SetCookie(std::string_view cookie) {
  if (committed_url_.IsHttp()) fetcher_.SetCookie(cookie);
}

// What stays in this document is done here, and the rest is the browser's to decide.
// https://html.spec.whatwg.org/multipage/browsing-the-web.html#navigate
void ActiveDocument::Navigate(const Url& url, dom::HistoryHandling) {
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
