#pragma once

#include <memory>
#include <optional>
#include <string>

#include "renderer_process/bindings/window_realm.h"
#include "renderer_process/html/document_loader.h"
#include "renderer_process/inspector/agent.h"
#include "renderer_process/loader/document_fetcher.h"
#include "renderer_process/page/document_reporter.h"
#include "renderer_process/page/document_storage.h"
#include "renderer_process/page/network_quiet_watch.h"
#include "renderer_process/page/renderer_services.h"
#include "renderer_process/scheduler/frame_clock.h"
#include "renderer_process/web/frame_client.h"

namespace bulkhead::page {

// The document that a frame shows, with its window, its script and its fetches. Here the renderer's layers meet: the
// lower ones call up through DocumentHost and FrameClient, and know nothing of each other or of the browser.
// https://html.spec.whatwg.org/multipage/document-sequences.html#nav-document
class ActiveDocument final : private dom::DocumentHost, private web::FrameClient {
 public:
  ActiveDocument(RendererServices& services, const proto::CommitNavigation& commit, ipc::Descriptors descriptors);
  ~ActiveDocument();

  void SetState(const proto::FrameState& state);
  void NavigateToFragment(const Url& url);
  void SetContent(std::string_view markup);
  void OnStorageChanged(const proto::StorageChange& change) { storage_.OnChanged(change, *window_); }
  void StopLoading();
  void DidAbandonNavigation() { pending_navigation_.reset(); }

  // The markup as it stands, in UTF-8.
  std::string Serialize() const;

  // Forces a rendering update, and waits for the images that it turns out to need. `on_ready` is dropped if this
  // document goes first.
  void PrepareToPaint(Task on_ready);
  // All in the document's coordinates.
  Rect VisibleRect() const;
  Rect WholePage() const;
  paint::PaintedDocument Paint(const Rect& area) const;

  // Made on first use.
  inspector::Agent& Inspector();

 private:
  html::HtmlDocument& Document() const { return loader_.GetDocument(); }
  void LoadBody(const proto::CommitNavigation& commit, ipc::Descriptors descriptors);
  void RunProgram(std::string_view source);
  void UpdateTheRendering(TimeTicks frame_time);
  void BeginNavigation(const Url& url);

  void ScrollToFragment();

  // dom::DocumentHost
  loader::Fetcher& GetFetcher() override { return fetcher_; }
  dom::EventTarget* GetWindow() override;
  void RunClassicScript(const dom::ClassicScript& script) override { realm_.RunClassicScript(script); }
  dom::EventListener* CompileEventHandler(dom::EventTarget& target, dom::Element& owner, const Atom& type,
                                          const DomString& source) override;
  std::string GetCookies() override;
  void SetCookie(std::string_view cookie) override;
  void Navigate(dom::NavigationParams params) override;
  void Warn(std::string_view message) override { reporter_.ConsoleMessage(message); }
  void ScheduleFrame() override { frame_clock_.RequestFrame(); }
  void DidChangeTitle(const DomString& title) override { reporter_.TitleChanged(title.ToUtf8()); }
  void DidOpen() override { reporter_.Reached(proto::DocumentEvent::OPENED); }
  void DidLoadDomContent() override;
  void DidLoad() override;

  // web::FrameClient
  loader::Fetcher& Fetcher() override { return fetcher_; }
  void Navigate(const Url& url, web::HistoryHandling) override { Navigate({.url = url}); }
  void Reload() override { BeginNavigation(Document().GetUrl()); }
  void AddConsoleMessage(web::ConsoleLevel, std::string text) override { reporter_.ConsoleMessage(text); }
  void ReportUncaughtError(web::UncaughtError error) override { reporter_.UncaughtError(error); }
  std::string_view UserAgent() const override { return services_.user_agent; }
  loader::BlobUrlRegistry* BlobUrls() override { return &fetcher_; }
  TaskRunner IoRunner() const override { return services_.async_http.Runner(); }
  Size ViewportSize() const override { return viewport_; }
  web::StorageBackend* GetStorageBackend() override;

  RendererServices& services_;
  const DocumentReporter reporter_;
  const Url committed_url_;
  Size viewport_;
  const bool is_program_;
  bool stopped_ = false;
  std::string body_error_;
  DocumentStorage storage_;
  scheduler::FrameClock frame_clock_;
  scheduler::TaskGroup tasks_;
  // The page is not idle, and virtual time waits, while the browser works on a navigation that it asked for.
  std::optional<scheduler::PendingWork> pending_navigation_;
  std::optional<NetworkQuietWatch> quiet_watch_;
  loader::DocumentFetcher fetcher_;
  html::DocumentLoader loader_;
  std::unique_ptr<loader::FetchHandle> body_fetch_;
  Persistent<web::Window> window_;
  bindings::WindowRealm realm_;
  std::optional<inspector::Agent> inspector_;
  WeakPtrFactory<ActiveDocument> weak_factory_{this};
};

}  // namespace bulkhead::page
