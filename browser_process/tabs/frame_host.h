#pragma once

#include <expected>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "base/geometry.h"
#include "browser_process/navigation/navigation.h"
#include "ipc/socket_pair.h"

namespace bulkhead::browser {

class RendererHost;
class Tab;

// By default, the viewport.
struct ScreenshotArea {
  std::optional<Rect> clip = {};  // In the document's coordinates.
  bool whole_page = false;
};

// The browser's side of a frame. It keeps its id while documents, and the renderers that show them, come and go.
// frame_host.cc has their coming and going, and frame_commands.cc what can be asked of them.
class FrameHost {
 public:
  struct CommandError {
    std::string message;
    int code = -32000;  // As the DevTools protocol has them.
  };
  // Gets the bytes, or why there are none. It is dropped if the frame is destroyed first.
  using ResultCallback = std::move_only_function<void(std::expected<std::string, CommandError>)>;

  FrameHost(Browser& browser, Tab& tab);
  ~FrameHost();
  FrameHost(const FrameHost&) = delete;
  FrameHost& operator=(const FrameHost&) = delete;

  FrameId Id() const { return id_; }
  Tab& GetTab() const { return tab_; }
  ContextId Context() const;
  GroupId Group() const;
  // These stay as they were after a crash.
  const Url& GetUrl() const { return url_; }
  const std::string& Title() const { return title_; }

  // Both are null while there is no document.
  RendererHost* Renderer() const { return renderer_; }
  const Navigation* Committed() const { return committed_.get(); }
  NavigationId DocumentId() const { return committed_ ? committed_->Id() : NavigationId{}; }

  // Replaces any navigation that has not committed yet. Returns nothing if only the fragment changes.
  std::optional<NavigationId> Navigate(NavigationRequest request);
  void Reload() { StartNavigation({.url = url_}); }
  // Drops such a navigation, and has the document keep what it has and fetch no more.
  void StopLoading();
  // Gives a frame that has never had a document a blank one, at once. A pending navigation goes on.
  void EnsureDocument();

  // These hold for the document that is there, and for all that follow it.
  void SetViewport(Size size);
  void SetInspection(proto::Inspection inspection);
  const proto::Inspection& Inspection() const { return state_.inspection(); }

  void ReportStorageChange(proto::StorageChange change);

  void SetContent(std::string_view markup, ResultCallback callback);
  void SerializeDocument(ResultCallback callback);
  // A PNG. A GPU process that dies meanwhile is replaced.
  void CaptureScreenshot(const ScreenshotArea& area, ResultCallback callback, int attempts_left = 3);
  void SendInspectorCommand(std::string_view method, std::string_view params, uint32_t world, ResultCallback callback);

  // How the pending navigation ends. The last two destroy it. One is abandoned when its response is not for showing,
  // which is an error only if the user asked for it.
  void Commit(RendererHost& renderer, proto::CommitNavigation commit, ipc::Descriptors descriptors);
  void FailNavigation(const std::string& error);
  void AbandonNavigation(const std::string& reason);

  // From the renderer's host.
  Verdict OnDocumentEvent(const proto::DocumentEvent& event, const ipc::Descriptors& descriptors);
  void OnRendererGone(const std::string& reason);

 private:
  NavigationId StartNavigation(NavigationRequest request);
  Verdict OnMilestone(const proto::DocumentEvent& event);
  Verdict OnBeginNavigation(const std::string& url_text);
  Verdict OnUrlChanged(const std::string& url_text);
  void DropPendingNavigation(const std::string& error);
  void ReportLoadIfFinished();
  void LeaveRenderer();

  proto::BrowserToRenderer Addressed(proto::FrameCommand command) const;
  void Tell(proto::FrameCommand command);
  void Ask(proto::FrameCommand command, ipc::Descriptors descriptors, ResultCallback callback);
  void FailQuestions(const std::string& reason);

  Browser& browser_;
  Tab& tab_;
  const FrameId id_;
  Url url_;
  std::string title_;
  proto::FrameState state_;
  bool has_had_document_ = false;
  RendererHost* renderer_ = nullptr;
  std::unique_ptr<Navigation> committed_;
  std::unique_ptr<Navigation> pending_;
  std::map<uint64_t, ResultCallback> questions_;  // Those that the document has yet to answer.
  uint64_t last_question_ = 0;
  WeakPtrFactory<FrameHost> weak_factory_{this};
};

}  // namespace bulkhead::browser
