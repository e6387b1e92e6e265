// The part of BrowserWindow that decides who gets each key and click.

#include <algorithm>
#include <array>

#include "base/ascii.h"
#include "base/key_modifiers.h"
#include "browser_process/ui/browser_window.h"

namespace bulkhead::browser {
namespace {

struct Shortcut {
  uint32_t modifiers;
  std::string_view keys;  // Any of them, as the web names them, in lower case.
  std::string_view command;
};

// The browser takes these before any page, so they work whatever that is doing.
constexpr auto kShortcuts = std::to_array<Shortcut>({
    {kControlKey, "t n", "new-tab"},
    {kControlKey, "w f4", "close-tab"},
    {kControlKey | kShiftKey, "t", "reopen-tab"},
    {kControlKey, "tab pagedown", "next-tab"},
    {kControlKey | kShiftKey, "tab", "previous-tab"},
    {kControlKey, "pageup", "previous-tab"},
    {kControlKey, "q", "quit"},
    {kControlKey | kShiftKey, "w q", "quit"},
    {kControlKey, "l", "focus-address"},
    {kAltKey, "d", "focus-address"},
    {0, "f6", "focus-address"},
    {kAltKey, "arrowleft", "back"},
    {0, "browserback", "back"},
    {kAltKey, "arrowright", "forward"},
    {0, "browserforward", "forward"},
    {kControlKey, "r f5", "reload"},
    {kControlKey | kShiftKey, "r", "reload"},
    {0, "f5", "reload"},
    {kControlKey, "d", "bookmark"},
    {kControlKey, "s", "save-page"},
    {kControlKey, "f", "focus-find"},
    {kControlKey, "+ =", "zoom-in"},
    {kControlKey | kShiftKey, "+", "zoom-in"},
    {kControlKey, "-", "zoom-out"},
    {kControlKey, "0", "zoom-reset"},
    {0, "f11", "fullscreen"},
    {kControlKey, "h", "history"},
    {kControlKey, "j", "downloads"},
    {kControlKey | kShiftKey, "o", "bookmarks"},
    {kShiftKey, "escape", "processes"},
});

}  // namespace

void BrowserWindow::OnInput(proto::InputEvent event) {
  if (!active_) return;
  if (event.has_mouse()) return OnMouse(std::move(event));
  const bool is_key_down = event.has_key() && event.key().type() == proto::KeyInput::DOWN;
  if (is_key_down && is_menu_open_ && !controls_have_keys_) {
    controls_.Send({{"focus", "page"}});
    if (event.key().key() == "Escape") return;
  }
  if (is_key_down && RunShortcut(event)) return;
  if (!controls_have_keys_ && !IsPageCovered()) return active_->Dispatch(std::move(event));
  SendState();
  controls_.Dispatch(std::move(event));
}

bool BrowserWindow::RunShortcut(const proto::InputEvent& event) {
  const std::string key = ToAsciiLower(event.key().key());
  if (event.modifiers() == kControlKey && key.size() == 1 && key >= "1" && key <= "9") {
    const size_t index = key == "9" ? tabs_.size() - 1 : key[0] - '1';
    if (index < tabs_.size()) Activate(*tabs_[index]);
    return true;
  }
  // The page hears this one too.
  if (key == "escape" && !event.modifiers() && !controls_have_keys_ && !IsPageCovered() && active_->IsLoading())
    RunCommand("stop", InternalMessage());
  const auto* shortcut = std::ranges::find_if(kShortcuts, [&](const Shortcut& each) {
    return each.modifiers == event.modifiers() && std::ranges::contains(Split(each.keys, ' '), key);
  });
  // A plugin that fills the tab does its own zooming.
  if (shortcut == kShortcuts.end() || (shortcut->command.starts_with("zoom-") && active_->Frame().Plugin()))
    return false;
  RunCommand(shortcut->command, InternalMessage());
  return true;
}

void BrowserWindow::OnMouse(proto::InputEvent event) {
  const proto::MouseInput& mouse = event.mouse();
  const bool is_press = mouse.type() == proto::MouseInput::PRESS;
  pointer_ = {static_cast<float>(mouse.x()), static_cast<float>(mouse.y())};
  if (mouse.button() >= 3) {
    if (is_press && mouse.button() <= 4) RunCommand(mouse.button() == 3 ? "back" : "forward", InternalMessage());
    return;
  }
  if (mouse.type() == proto::MouseInput::WHEEL && event.modifiers() == kControlKey && mouse.delta_y() != 0 &&
      !active_->Frame().Plugin())
    return RunCommand(mouse.delta_y() < 0 ? "zoom-in" : "zoom-out", InternalMessage());

  const auto deliver = [this](proto::InputEvent input) {
    controls_have_mouse_ ? controls_.Dispatch(std::move(input)) : active_->Dispatch(std::move(input));
  };
  // A drag stays with the part in which it began.
  const bool is_dragging = std::exchange(is_dragging_, mouse.buttons() != 0);
  if (is_dragging && mouse.type() == proto::MouseInput::LEAVE) return;
  const bool is_on_controls = mouse.y() < ToolbarPixels() || is_menu_open_ || IsPageCovered();
  if (!is_dragging && is_on_controls != controls_have_mouse_) {
    proto::InputEvent leave;
    leave.mutable_mouse()->set_type(proto::MouseInput::LEAVE);
    deliver(std::move(leave));
    controls_have_mouse_ = is_on_controls;
    UpdateCursor();
  }
  if (is_press && !controls_have_mouse_) FocusPage();
  deliver(std::move(event));
}

void BrowserWindow::UpdateCursor() {
  if (active_) platform_->SetCursor((controls_have_mouse_ ? controls_.GetView() : active_->GetView()).Cursor());
}

void BrowserWindow::ShowContextMenu(bool has_link) {
  const float scale = platform_->Scale();
  boost::json::object menu = {{"x", pointer_.x / scale}, {"y", pointer_.y / scale}, {"hasLink", has_link}};
  controls_.Send({{"contextMenu", std::move(menu)}});
}

void BrowserWindow::OnFocusChanged(bool has_focus) {
  has_focus_ = has_focus;
  Invalidate();
}

void BrowserWindow::FocusControls(std::string_view part) {
  controls_have_keys_ = true;
  SendState();
  controls_.Send({{"focus", part}});
}

void BrowserWindow::FocusPage() {
  if (!std::exchange(controls_have_keys_, false)) return;
  controls_.Send({{"focus", "page"}});
  UpdateAttention();
}

void BrowserWindow::OnFileDropped(const std::string& path) {
  if (path.starts_with('/')) OpenFromOutside(Url::FromFilePath(path));
}

void BrowserWindow::OnCloseRequested() { RunCommand("quit", InternalMessage()); }

}  // namespace bulkhead::browser
