#pragma once

#include <boost/json/object.hpp>
#include <boost/json/value.hpp>
#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "browser_process/ui/view.h"

namespace bulkhead::browser {

class BrowserWindow;

// A tab in the window: it watches the page, and keeps what the controls show of it.
class WindowTab final : private TabObserver {
 public:
  WindowTab(BrowserWindow& window, Tab& tab);
  ~WindowTab();

  int64_t Id() const { return std::to_underlying(Frame().Id()); }
  Tab& GetTab() const { return tab_; }
  FrameHost& Frame() const { return tab_.MainFrame(); }
  View& GetView() { return view_; }

  // That of its document. While the user's own request is on its way, it is that one's.
  Url ShownUrl() const;
  std::string Title() const;
  bool IsLoading() const;
  bool IsCrashed() const { return crash_reason_.has_value(); }
  float Zoom() const { return zoom_; }

  // The shapes are in internal_pages/pages/types.d.ts.
  boost::json::object DescribeForStrip() const;
  boost::json::object DescribeIcon() const;
  void DescribeForToolbar(boost::json::object& state) const;
  // Null unless a dialog, a crash or a hang covers the page.
  boost::json::value DescribePrompt() const;

  void DidComeToFront();
  void Dispatch(proto::InputEvent event);
  // A click or a key is good for one new tab.
  bool AllowsPopup(const FrameHost& creator);
  // Whether that was one that asks for it to stay in the background.
  bool WantsBackgroundTab() const { return wants_background_tab_; }
  // A page may start one download, and one more for each click or key.
  bool AllowsDownload(const Navigation& navigation);

  // Runs `then` unless the user chooses to stay.
  void Leave(Task then);
  void Open(Url url);
  void Traverse(int delta);
  void Reload();
  void Stop();
  void ToggleBookmark();
  void SavePage();
  // For the context menu: "open", "copy" or "save" its link, or press a key such as "c" in the page.
  void UseMenuLink(std::string_view action);
  void PressWithControl(const std::string& key);
  // 0 resets it.
  void StepZoom(int steps);
  // `on_done` gets words such as "2 of 5".
  void Find(const std::string& text, int step, std::function<void(std::string)> on_done);
  void AnswerDialog(int64_t id, bool accepts, const std::string& text);
  void WaitForPage();
  void StopScripts();

 private:
  struct WaitingDialog {
    int64_t id;
    FrameId frame;
    std::string source;
    std::unique_ptr<Dialog> dialog;
  };

  Places& GetPlaces() const;
  const FrameHost* FindHungFrame() const;
  void LookUpBookmark();
  void FetchIcon();
  std::optional<NavigationRequest> RequestForHoveredLink() const;
  void Save(NavigationRequest request);
  void DropDialogsOf(const FrameHost& frame);
  void SetNotice(std::string text);

  void OnNavigationStarted(const Navigation&) override;
  void OnNavigationFailed(const Navigation&, const std::string&) override;
  void OnCommitted(const Navigation& navigation) override;
  void OnFrameCrashed(FrameHost& frame, const std::string& reason) override;
  void OnFrameDetached(FrameHost& frame) override;
  void OnUrlChanged(FrameHost& frame) override;
  void OnLinkHovered(FrameHost& frame, std::string_view url) override;
  void OnContextMenu() override;
  void OnDialog(FrameHost& frame, std::unique_ptr<Dialog>& dialog) override;
  void OnCursorChanged(std::string_view) override;
  void OnConsoleMessage(std::string_view text) override;
  void OnUncaughtError(std::string_view text) override;
  void OnResponsiveChanged(FrameHost&, bool) override;
  void OnMilestone(proto::DocumentEvent::Milestone milestone) override;
  void OnLoadFinished(const LoadOutcome& outcome) override;
  void OnTitleChanged() override;
  void OnClosing() override;

  BrowserWindow& window_;
  Tab& tab_;
  View view_{tab_};
  proto::PageIcon icon_;
  std::optional<std::string> crash_reason_;
  std::optional<Url> failed_url_;  // What the user asked for, if the tab has nothing else to show.
  std::deque<WaitingDialog> dialogs_;
  int64_t last_dialog_id_ = 0;
  std::optional<Url> hovered_link_;
  FrameId hovered_frame_ = {};
  std::optional<NavigationRequest> menu_link_;
  std::string notice_;
  TimeTicks patience_end_;  // Until then a hang is not reported.
  float zoom_ = 1;
  bool is_bookmarked_ = false;
  bool is_stopped_ = false;
  bool is_leaving_ = false;
  bool may_open_popup_ = false;
  bool may_download_ = true;
  bool may_show_menu_ = false;
  bool wants_background_tab_ = false;
  WeakPtrFactory<WindowTab> weak_factory_{this};
};

}  // namespace bulkhead::browser
