#pragma once

#include <expected>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/geometry.h"
#include "browser_process/navigation/navigation.h"
#include "browser_process/tabs/session_history.h"
#include "ipc/channel.h"

namespace bulkhead::browser {

class FrameGroup;
class Places;
class RendererHost;
class Tab;

// The browser's side of a frame. It keeps its id while documents, and the renderers that show them, come and go.
//   frame_host.cc       its place in the tree
//   frame_navigation.cc the coming and going of its documents
//   frame_commands.cc   what can be asked of them
//   frame_events.cc     what they ask of the browser, none of which is taken on trust
class FrameHost {
 public:
  static constexpr size_t kMaxDepth = 32;
  static constexpr size_t kMaxFramesInTab = 1000;

  struct CommandError {
    std::string message;
    int code = -32000;  // As the DevTools protocol has them.
  };
  // Gets the bytes, or why there are none. It is dropped if the frame is destroyed first.
  using ResultCallback = std::move_only_function<void(std::expected<std::string, CommandError>)>;

  FrameHost(Browser& browser, Tab& tab, FrameHost* parent);
  ~FrameHost();
  FrameHost(const FrameHost&) = delete;
  FrameHost& operator=(const FrameHost&) = delete;

  FrameId Id() const { return id_; }
  Browser& GetBrowser() const { return browser_; }
  Tab& GetTab() const { return tab_; }
  ContextId Context() const;
  FrameGroup& Group() const;

  FrameHost* Parent() const { return parent_; }
  const std::vector<std::unique_ptr<FrameHost>>& Children() const { return children_; }
  // This frame and all below it, parents first.
  std::vector<FrameHost*> Subtree();
  bool IsWithin(const FrameHost& ancestor) const;
  // Whether it has no parent in its own renderer.
  bool IsLocalRoot() const { return !parent_ || parent_->renderer_ != renderer_; }
  FrameHost& LocalRoot() { return IsLocalRoot() ? *this : parent_->LocalRoot(); }
  const FrameHost* Opener() const;
  const std::string& Name() const { return name_; }
  // What its next document will be held to.
  SandboxFlags Sandbox() const { return sandbox_ | (parent_ ? parent_->principal_.sandbox : 0); }
  // Whether it is inside an <embed> or an <object>.
  bool IsForPluginElement() const { return is_for_plugin_element_; }
  proto::FrameFacts Facts() const;

  // These stay as they were after a crash.
  const Url& GetUrl() const { return url_; }
  // The same, but for an error page the URL that has failed. This is the one to show to the user.
  const Url& VisibleUrl() const {
    return committed_ && committed_->UnreachableUrl() ? *committed_->UnreachableUrl() : url_;
  }
  const std::string& Title() const { return title_; }
  const Principal& GetPrincipal() const { return principal_; }

  // Both are null while there is no document.
  RendererHost* Renderer() const { return renderer_; }
  const Navigation* Committed() const { return committed_.get(); }
  NavigationId DocumentId() const { return committed_ ? committed_->Id() : NavigationId{}; }
  PluginInstance* Plugin() const { return committed_ ? committed_->Plugin() : nullptr; }
  const Navigation* Pending() const { return pending_.get(); }

  // Replaces any navigation that has not committed yet. Returns nothing if only the fragment changes.
  std::optional<NavigationId> Navigate(NavigationRequest request, NavigationCause cause = {});
  void Reload(bool is_by_page = false);
  // Shows what this frame, and those below it, had at a step of the session history.
  void GoToStep(int step, bool is_by_page);
  // Drops such a navigation, and has the documents keep what they have and fetch no more.
  void StopLoading();
  // Gives a frame that has never had a document a blank one, at once. A pending navigation goes on.
  void EnsureDocument();
  // Lets a DevTools client set the frame up. Meanwhile no navigation starts, and a child frame's new document waits.
  void SetPaused(bool paused);
  bool IsPaused() const { return is_paused_; }

  // These hold for the document that is there, and for all that follow it.
  void SetViewport(Size size);
  Size Viewport() const {
    return {static_cast<int>(state_.viewport_width()), static_cast<int>(state_.viewport_height())};
  }
  float DeviceScale() const { return state_.device_scale_factor(); }
  // For the frames inside it too.
  void SetDeviceScale(float scale);
  void SetScreen(const proto::EmulatedScreen& screen);
  void SetAttention(proto::Attention attention);
  void SetInspection(proto::Inspection inspection);
  const proto::Inspection& Inspection() const { return state_.inspection(); }

  void ReportStorageChange(proto::StorageChange change);
  void SetContent(std::string_view markup, ResultCallback callback);
  void SendInternalMessage(std::string_view json);
  void SerializeDocument(ResultCallback callback);
  void SendInspectorCommand(std::string_view method, std::string_view params, uint32_t world, ResultCallback callback);
  // Both are for the document that is there now. A question fails when that goes.
  void Tell(proto::FrameCommand command, ipc::Descriptors descriptors = {});
  void Ask(proto::FrameCommand command, ipc::Descriptors descriptors, ResultCallback callback);

  template <typename Callback>
  auto WhileAlive(Callback callback) const {
    return weak_factory_.Guard(std::move(callback));
  }

  // How the pending navigation ends. The last two destroy it. One is abandoned when its response is not for showing,
  // which is an error only if the user asked for it.
  void Commit(RendererHost& renderer, proto::CommitNavigation commit, ipc::Descriptors descriptors);
  void FailNavigation(const std::string& error);
  void AbandonNavigation(const std::string& reason);

  // From the renderer's host.
  Verdict OnDocumentEvent(const proto::DocumentEvent& event, const ipc::Descriptors& descriptors);
  // Returns false, without having replied, if there is no room for another.
  bool OnCreateFrame(const proto::CreateFrame& message, ipc::RequestId request_id);
  void OnRendererGone(const std::string& reason);

 private:
  // frame_host.cc
  size_t Depth() const { return parent_ ? parent_->Depth() + 1 : 0; }
  // Null if this frame may open no more. Without a group, the popup gets one of its own.
  Tab* AddPopup(std::shared_ptr<FrameGroup> group, std::string name);
  void SetFeatures(const proto::WindowFeatures& features);
  // Tells the observers. The renderers hear when the result is destroyed.
  std::vector<std::unique_ptr<FrameHost>> DetachChildren();
  void RemoveChild(FrameHost& child);
  void LeaveRenderer(bool is_for_good);

  // frame_navigation.cc
  NavigationId StartNavigation(NavigationRequest request, NavigationCause cause);
  void MakeInitialDocument(Initiator creator, bool is_placeholder, ipc::RequestId request_id);
  Places& GetPlaces() const;
  void RecordInHistory(proto::CommitNavigation& commit);
  void ShelveNestedHistories();
  // Its <iframe> asks for a first URL. Returns true if the frame goes where it was when the user left its parent.
  bool RestoreNestedHistory(const Url& url);
  void DropPendingNavigation(const std::string& error);
  void ReportLoadIfFinished();
  void ReleaseOwner();

  // frame_events.cc
  // Null if the frame has gone meanwhile.
  std::expected<FrameHost*, BadMessage> FindInGroup(uint32_t id) const;
  std::expected<Initiator, BadMessage> AsInitiator(const proto::Initiator& claimed) const;
  Verdict OnMilestone(const proto::DocumentEvent& event);
  Verdict OnBeginNavigation(const proto::BeginNavigation& message, const ipc::Descriptors& descriptors);
  void OpenUnrelatedTab(const std::string& name, NavigationRequest request);
  void RefuseNavigation(const std::string& reason, FrameHost& target);
  Verdict OnHistoryUpdated(const proto::HistoryUpdate& update);
  Verdict OnChildChanged(const proto::ChildChange& change);
  Verdict OnFactsChanged(const proto::FrameFacts& facts);
  Verdict OnCloseWindow(uint32_t frame_id);
  Verdict OnInternalMessage(const std::string& json);

  // frame_commands.cc
  proto::BrowserToRenderer Addressed(proto::FrameCommand command) const;
  void FailQuestions(const std::string& reason);

  Browser& browser_;
  Tab& tab_;
  FrameHost* const parent_;
  const FrameId id_;
  std::string name_;
  FrameId opener_ = {};
  SandboxFlags sandbox_ = 0;
  proto::FrameState state_;
  proto::WindowFeatures features_;
  bool is_for_plugin_element_ = false;
  bool is_paused_ = false;
  bool is_committing_ = false;  // Its renderer has yet to hear of its document.

  Url url_;
  std::string title_;
  Principal principal_;
  int entry_id_ = 0;  // In the session history. 0 until it has had a document.
  SessionHistory::Nesting nesting_ = {};
  size_t children_made_ = 0;  // By this document.
  // https://html.spec.whatwg.org/multipage/dom.html#is-initial-about:blank
  bool shows_initial_document_ = false;
  RendererHost* renderer_ = nullptr;
  std::unique_ptr<Navigation> committed_;
  std::unique_ptr<Navigation> pending_;
  // The renderer that has asked for this frame, and waits for its first document.
  ipc::RequestId creation_request_ = ipc::RequestId::kNone;
  // For the <iframe>: how many navigations it has asked for, and whether it is owed a load event.
  uint32_t owner_sequence_ = 0;
  bool owes_load_event_ = false;

  std::vector<std::unique_ptr<FrameHost>> children_;
  std::map<uint64_t, ResultCallback> questions_;  // Those that the document has yet to answer.
  uint64_t last_question_ = 0;
  WeakPtrFactory<FrameHost> weak_factory_{this};
};

}  // namespace bulkhead::browser
