#pragma once

#include <memory>
#include <optional>
#include <string>

#include "renderer_process/bindings/window_realm.h"
#include "renderer_process/html/document_loader.h"
#include "renderer_process/input/input_handler.h"
#include "renderer_process/inspector/agent.h"
#include "renderer_process/loader/browser_broadcasts.h"
#include "renderer_process/loader/database_access.h"
#include "renderer_process/loader/document_fetcher.h"
#include "renderer_process/page/child_frames.h"
#include "renderer_process/page/document_devices.h"
#include "renderer_process/page/document_dialogs.h"
#include "renderer_process/page/document_entries.h"
#include "renderer_process/page/document_navigator.h"
#include "renderer_process/page/document_reporter.h"
#include "renderer_process/page/document_storage.h"
#include "renderer_process/page/frame_rendering.h"
#include "renderer_process/page/network_quiet_watch.h"
#include "renderer_process/page/renderer_services.h"
#include "renderer_process/page/window_support.h"
#include "renderer_process/web/frame_client.h"
#include "renderer_process/workers/launcher.h"

namespace bulkhead::page {

class Frame;

// The document that a frame shows, with its window, its script and its fetches. Here the renderer's layers meet: the
// lower ones call up through DocumentHost and FrameClient, and know nothing of each other or of the browser.
// https://html.spec.whatwg.org/multipage/document-sequences.html#nav-document
class ActiveDocument final : private dom::DocumentHost, private web::FrameClient {
 public:
  // It gets a new window, unless it is given one to keep.
  ActiveDocument(RendererServices& services, Frame& frame, const proto::CommitNavigation& commit, web::Window* window);
  ~ActiveDocument();

  // Script may run from here on.
  void Start(const proto::CommitNavigation& commit, ipc::Descriptors descriptors);
  void Resume();
  void FireUnloadEvents();
  // A script may have set up a frame's window while its first real document was on its way, and so that keeps it.
  // Null if it may not. https://html.spec.whatwg.org/multipage/document-lifecycle.html#initialise-the-document-object
  web::Window* ReleaseWindowFor(const Origin& next_origin);
  // Nothing loads or runs in it afterwards.
  void Detach();
  bool IsDetached() const { return !Document().Host(); }
  // https://html.spec.whatwg.org/multipage/dom.html#is-initial-about:blank
  bool IsInitial() const { return is_initial_; }

  RendererServices& Services() const { return services_; }
  Frame& GetFrame() const { return frame_; }
  html::HtmlDocument& Document() const { return loader_.GetDocument(); }
  web::Window& Window() const { return *window_; }
  const Url& PrincipalUrl() const { return principal_url_; }
  SandboxFlags Sandbox() const override { return sandbox_ | (inspection_.disables_scripts() ? kSandboxScripts : 0); }
  const DocumentReporter& Reporter() const { return reporter_; }
  loader::DocumentFetcher& Fetches() { return fetcher_; }
  DocumentNavigator& Navigator() { return navigator_; }
  DocumentEntries& Entries() { return entries_; }
  bindings::WindowRealm& GetRealm() { return realm_; }
  scheduler::TaskGroup& Tasks() { return tasks_; }
  DocumentDialogs& Dialogs() { return dialogs_; }
  DocumentDevices* Devices() override { return &devices_; }
  const proto::Inspection& Inspection() const { return inspection_; }
  ChildFrames& Children() { return children_; }
  FrameRendering& Rendering() { return rendering_; }
  WindowSupport& ForWindow() { return window_support_; }
  // Made on first use.
  inspector::Agent& Inspector();

  // That of a local child frame is brought up to date first.
  Size Viewport();
  void SetState(const proto::FrameState& state);
  proto::InputOutcome HandleInput(const proto::InputEvent& event);
  void SetContent(std::string_view markup);

  void OnStorageChanged(const proto::StorageChange& change) { storage_.OnChanged(change, *window_); }
  void OnBlockedNavigation(const proto::BlockedNavigation& blocked);
  void StopLoading();
  void StopByScript();
  bool HasBeenStopped() const { return stopped_; }

  // The markup as it stands, in UTF-8.
  std::string Serialize() const;

 private:
  web::Window& MakeWindow(const proto::CommitNavigation& commit, web::Window* kept);
  void AdoptPolicies(const proto::CommitNavigation& commit);
  void AdoptTiming(const proto::CommitNavigation& commit);
  void SetViewport(Size size);
  void LoadBody(const proto::CommitNavigation& commit, ipc::Descriptors descriptors);
  void RunProgram(std::string_view source);
  void ReportMisreading() const;

  // dom::DocumentHost
  loader::Fetcher& GetFetcher() override { return fetcher_; }
  void DelayScreenshotFor(const std::function<void()>& fetch) override {
    fetcher_.WhenImagesHaveLoaded(fetch, [] {});
  }
  dom::EventTarget* GetWindow() override;
  void RunClassicScript(const dom::ClassicScript& script) override;
  dom::EventListener* CompileEventHandler(dom::EventTarget& target, dom::Element& owner, const Atom& type,
                                          const DomString& source) override;
  dom::ModuleHost* Modules() override;
  std::string GetCookies() override;
  void SetCookie(std::string_view cookie) override;
  void Navigate(dom::NavigationParams params) override { navigator_.Navigate(std::move(params)); }
  dom::Navigable* CreateChildFrame(dom::Element& owner, const dom::ChildFrameSettings& settings,
                                   bool will_navigate) override {
    return children_.Create(owner, settings, will_navigate);
  }
  void UpdateChildFrame(dom::Navigable& child, const dom::ChildFrameSettings& settings) override {
    children_.Update(child, settings);
  }
  void DestroyChildFrame(dom::Navigable& child) override { children_.Destroy(child); }
  void AddMetaPolicy(std::string_view content) override;
  void UpdateViewport() override;
  void DidFocus() override { children_.DidFocus(); }
  void ChooseFiles(dom::Element& input) override;
  void Warn(std::string_view message) override { reporter_.ConsoleMessage(message); }
  void ScheduleFrame() override { rendering_.ScheduleFrame(); }
  void DidChangeTitle(const DomString& title) override { reporter_.TitleChanged(title.ToUtf8()); }
  bool MayBeOpenedBy(const dom::Document& writer) const override;
  void WillOpen(bool is_about_to_refresh) override;
  void DidOpen(const dom::Document* writer) override;
  void DidLeaveOpen() override;
  void DidLoadDomContent() override;
  void DidLoad() override;

  // web::FrameClient
  loader::Fetcher& Fetcher() override { return fetcher_; }
  void AddConsoleMessage(web::ConsoleLevel, std::string text) override { reporter_.ConsoleMessage(text); }
  void ReportUncaughtError(web::UncaughtError error) override { reporter_.UncaughtError(error); }
  void AddSecurityMessage(std::string text) override { reporter_.SecurityMessage(text); }
  std::string_view UserAgent() const override { return services_.user_agent; }
  loader::BlobUrlRegistry* BlobUrls() override { return &fetcher_; }
  loader::BroadcastHub* Broadcasts() override { return &broadcasts_; }
  const loader::DatabaseAccess* Databases() const override { return &databases_; }
  web::WorkerLauncher* Workers() override { return &workers_; }
  TaskRunner IoRunner() const override { return services_.async_http.Runner(); }
  Size ViewportSize() const override { return const_cast<ActiveDocument*>(this)->Viewport(); }
  std::optional<std::string> RunDialog(web::DialogType type, const std::string& message,
                                       const std::string& default_text) override {
    return dialogs_.Run(type, message, default_text);
  }
  web::StorageBackend* GetStorageBackend() override { return storage_.IsAvailable() ? &storage_ : nullptr; }
  web::FrameController* Controller() override { return &navigator_; }

  RendererServices& services_;
  Frame& frame_;
  const DocumentReporter reporter_;
  const Url principal_url_;
  const SandboxFlags sandbox_;
  const bool is_program_;
  const std::optional<Encoding> default_encoding_;
  bool is_placeholder_;
  bool is_initial_;
  const bool restores_scroll_itself_;
  uint32_t owner_sequence_;
  bool stopped_ = false;
  bool has_released_window_ = false;
  std::optional<Size> viewport_;
  std::optional<Size> phone_;  // Its size, if this is the main frame of one.
  std::string body_error_;
  Task resume_;  // While it is paused.
  proto::Inspection inspection_;
  DocumentStorage storage_;
  const loader::DatabaseAccess databases_;
  scheduler::TaskGroup tasks_;
  std::optional<NetworkQuietWatch> quiet_watch_;
  loader::DocumentFetcher fetcher_;
  workers::Launcher workers_;
  loader::BrowserBroadcasts broadcasts_{services_.async_http, reporter_.DocumentId()};
  DocumentNavigator navigator_{*this};
  DocumentEntries entries_{*this};
  DocumentDialogs dialogs_{*this};
  DocumentDevices devices_{*this};
  ChildFrames children_{*this};
  FrameRendering rendering_{*this};
  html::DocumentLoader loader_;
  std::unique_ptr<loader::FetchHandle> body_fetch_;
  Persistent<web::Window> window_;
  bindings::WindowRealm realm_;
  WindowSupport window_support_{*this};
  std::optional<inspector::Agent> inspector_;
  input::InputHandler input_{Document()};
  WeakPtrFactory<ActiveDocument> weak_factory_{this};
};

}  // namespace bulkhead::page
