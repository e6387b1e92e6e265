#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "browser_process/ui/controls.h"
#include "browser_process/ui/platform_window.h"
#include "browser_process/ui/window_tab.h"

namespace bulkhead::browser {

// The browser's window: a row of tabs, of which one is in front, with the controls laid over it. Closing the last tab
// ends the message loop.
//   browser_window.cc  its tabs, and what it shows
//   window_input.cc    who gets each key and click
//   window_commands.cc what the shortcuts and the controls can ask for
class BrowserWindow final : private PlatformWindow::Delegate {
 public:
  // In CSS pixels. The page lies below it.
  static constexpr int kToolbarHeight = 78;

  // With no `pages` it starts with a New Tab page.
  BrowserWindow(Browser& browser, std::unique_ptr<PlatformWindow> platform, std::string search_url,
                const std::vector<NavigationRequest>& pages);
  ~BrowserWindow();

  // In a new tab, and brings the window to the front.
  void OpenFromOutside(Url url);

  void Activate(WindowTab& tab);
  void OpenBeside(const WindowTab& opener, NavigationRequest request);
  // An unknown command does nothing.
  void RunCommand(std::string_view name, const InternalMessage& details);

  // From its parts. Any number of changes in one task make one update.
  void Invalidate();
  void UpdateDisplay();
  void ShowIconOf(const WindowTab& tab);
  void UpdateCursor();
  void ShowContextMenu(bool has_link);
  void OnTabClosing(WindowTab& tab);
  void OnControlsLost();

 private:
  // browser_window.cc
  WindowTab& AddTab(NavigationRequest request);
  void Adopt(Tab& tab);
  void LineUpBeside(const WindowTab& opener, const WindowTab& opened);
  WindowTab* FindTab(int64_t id) const;
  ptrdiff_t IndexOf(const WindowTab& tab) const;
  void MoveTab(const WindowTab& tab, ptrdiff_t index);
  int ToolbarPixels() const;
  void PlaceView(WindowTab& tab) const;
  void UpdateAttention() const;
  void SendState();
  void OnResized() override { Invalidate(); }

  // window_input.cc
  void OnInput(proto::InputEvent event) override;
  void OnMouse(proto::InputEvent event);
  bool RunShortcut(const proto::InputEvent& event);
  bool IsPageCovered() const { return !active_->DescribePrompt().is_null(); }
  void FocusControls(std::string_view part);
  void FocusPage();
  void OnFocusChanged(bool has_focus) override;
  void OnFileDropped(const std::string& path) override;
  void OnCloseRequested() override;

  // window_commands.cc
  bool RunTabStripCommand(std::string_view name, const InternalMessage& details);
  bool RunPageCommand(std::string_view name, const InternalMessage& details);
  void RunControlsCommand(std::string_view name, const InternalMessage& details);
  void OpenNewTab();
  void ShowInternalPage(std::string_view name);
  void Close(WindowTab& tab);
  void OpenTyped(const std::string& text, bool in_new_tab);
  void Suggest(const std::string& text);

  Browser& browser_;
  const std::unique_ptr<PlatformWindow> platform_;
  const std::string search_url_;
  Controls controls_{*this, browser_};
  std::vector<std::unique_ptr<WindowTab>> tabs_;
  WindowTab* active_ = nullptr;  // Null only when the last tab has closed.
  std::vector<Url> closed_urls_;
  // Tabs that one page opens in a row line up beside it.
  int64_t last_opener_ = 0;
  int64_t last_opened_ = 0;
  std::optional<boost::json::object> download_;  // The latest.

  bool is_invalid_ = false;
  boost::json::object sent_state_;
  std::vector<SurfaceRef> shown_surfaces_;
  Size shown_size_;

  bool has_focus_ = true;
  PointF pointer_;
  bool controls_have_keys_ = false;
  bool is_menu_open_ = false;  // Or the list of suggestions. Either may lie over the page.
  bool controls_have_mouse_ = false;
  bool is_dragging_ = false;
  WeakPtrFactory<BrowserWindow> weak_factory_{this};
};

}  // namespace bulkhead::browser
