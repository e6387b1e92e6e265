#pragma once

#include <string>
#include <string_view>

#include "base/key_modifiers.h"
#include "renderer_process/input/editing/edit_command.h"
#include "renderer_process/input/input_handler.h"
#include "renderer_process/layout/layout_engine.h"
#include "renderer_process/text/font_cache.h"
#include "renderer_process/web/devices/device_access.h"
#include "tests/renderer_process/bindings/script_test.h"
#include "tests/renderer_process/text/square_fonts.h"

namespace bulkhead::testing {

// Each character is a square, as wide as the font's size.
class InputTest : public ScriptTest, private web::DeviceAccess {
 protected:
  InputTest() {
    layout::LayoutEngine::From(page_.Window().GetDocument()).SetViewport({800, 600});
    page_.devices = this;
  }

  // Each returns what the page has logged.
  std::string Mouse(proto::MouseInput::Type type, double x, double y, uint32_t clicks = 1) {
    proto::InputEvent event;
    proto::MouseInput& mouse = *event.mutable_mouse();
    mouse.set_type(type);
    mouse.set_x(x);
    mouse.set_y(y);
    mouse.set_click_count(clicks);
    mouse.set_delta_y(30);
    if (type == proto::MouseInput::PRESS || type == proto::MouseInput::RELEASE)
      is_down_ = type == proto::MouseInput::PRESS;
    mouse.set_buttons(is_down_);
    return Send(event);
  }
  std::string Click(double x, double y, uint32_t clicks = 1) {
    const std::string pressed = Mouse(proto::MouseInput::PRESS, x, y, clicks);
    const std::string released = Mouse(proto::MouseInput::RELEASE, x, y, clicks);
    return pressed + (pressed.empty() || released.empty() ? "" : "|") + released;
  }
  std::string Press(const std::string& key, uint32_t modifiers = 0) {
    proto::InputEvent event;
    event.set_modifiers(modifiers);
    event.mutable_key()->set_key(key);
    *event.mutable_clipboard() = clipboard_;
    if (!(modifiers & kControlKey)) event.mutable_key()->set_text(key == "Enter" ? "\r" : key.size() == 1 ? key : "");
    const std::string down = Send(event);
    event.mutable_key()->set_type(proto::KeyInput::UP);
    const std::string up = Send(event);
    return down + (down.empty() || up.empty() ? "" : "|") + up;
  }
  void Type(std::string_view text) {
    for (const char c : text) Press(std::string(1, c));
  }
  void Drag(double x, double y, double to_x, double to_y, uint32_t clicks = 1) {
    Mouse(proto::MouseInput::PRESS, x, y, clicks);
    Mouse(proto::MouseInput::MOVE, to_x, to_y);
    Mouse(proto::MouseInput::RELEASE, to_x, to_y);
  }
  // With characters of 10 by 10 pixels, and no margins. #a gets the focus.
  void LoadText(const std::string& markup) {
    Load(
        "<!DOCTYPE html><style>* { margin: 0; padding: 0; border: 0; font: 10px/10px square } b { font-weight: bold "
        "}</style>" +
        markup + "<script>window.a?.focus()</script>");
  }
  std::string Send(const proto::InputEvent& event) {
    event_loop_.Post(scheduler::TaskSource::kUserInteraction, [&] { outcome_ = handler_.Handle(event, 0); });
    return page_.Settle();
  }

  proto::InputOutcome outcome_;
  proto::TransferData clipboard_;

 private:
  web::PermissionState QueryPermission(const std::string&) override { return web::PermissionState::kGranted; }
  std::optional<proto::TransferData> ReadClipboard() override { return clipboard_; }
  bool WriteClipboard(proto::TransferData data) override {
    clipboard_ = std::move(data);
    return true;
  }

  bool is_down_ = false;
  SquareFonts fonts_;
  text::FontCache font_cache_{fonts_};

  input::InputHandler handler_{static_cast<html::HtmlDocument&>(page_.Window().GetDocument())};
};

}  // namespace bulkhead::testing
