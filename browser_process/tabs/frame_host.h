#pragma once

#include <expected>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "browser_process/navigation/navigation.h"
#include "ipc/socket_pair.h"

namespace bulkhead::browser {

class RendererHost;
class Tab;

// The browser's side of a frame. It keeps its id while documents, and the renderers that show them, come and go.
class FrameHost {
 public:
  // Gets the bytes, or why there are none. It is dropped if the frame is destroyed first.
  using ResultCallback = std::move_only_function<void(std::expected<std::string, std::string>)>;

  FrameHost(Browser& browser, Tab& tab);
  ~FrameHost();
  FrameHost(const FrameHost&) = delete;
  FrameHost& operator=(const FrameHost&) = delete;

  FrameId Id() const { return id_; }
  ContextId Context() const;
  GroupId Group() const;
  // These stay as they were after a crash.
  const Url& GetUrl() const { return url_; }
  const std::string& Title() const { return title_; }

  // Null while there is no document. The next two need one.
  RendererHost* Renderer() const { return renderer_; }
  NavigationId DocumentId() const { return committed_->Id(); }
  const Url& CommittedUrl() const { return committed_->GetUrl(); }
  bool IsNavigating() const { return pending_ != nullptr; }

  // Replaces any navigation that has not committed yet.
  void Navigate(NavigationRequest request);
  void Reload() { Navigate({.url = url_}); }
  // Drops such a navigation, and has the document keep what it has and fetch no more.
  void StopLoading();

  void SerializeDocument(ResultCallback callback);
  // A PNG of the viewport.
  void CaptureScreenshot(ResultCallback callback);

  // How the pending navigation ends. The last two destroy it. One is abandoned when its response is not for showing,
  // which is an error only if the user asked for it.
  void Commit(RendererHost& renderer, proto::CommitNavigation commit, ipc::Descriptors descriptors);
  void FailNavigation(const std::string& error);
  void AbandonNavigation(const std::string& reason);

  // From the renderer's host.
  Verdict OnDocumentEvent(const proto::DocumentEvent& event, const ipc::Descriptors& descriptors);
  void OnRendererGone(const std::string& reason);

 private:
  Verdict OnBeginNavigation(const std::string& url_text);
  Verdict OnUrlChanged(const std::string& url_text);
  void DropPendingNavigation();
  void ReportLoadIfFinished();
  void LeaveRenderer();
  proto::BrowserToRenderer Addressed(proto::FrameCommand command) const;
  void Ask(proto::FrameCommand command, ResultCallback callback);

  Browser& browser_;
  Tab& tab_;
  const FrameId id_;
  Url url_;
  std::string title_;
  RendererHost* renderer_ = nullptr;
  std::unique_ptr<Navigation> committed_;
  std::unique_ptr<Navigation> pending_;
  std::map<uint64_t, ResultCallback> questions_;  // Those that the renderer has yet to answer.
  uint64_t last_question_ = 0;
  WeakPtrFactory<FrameHost> weak_factory_{this};
};

}  // namespace bulkhead::browser
