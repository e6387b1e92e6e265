#pragma once

#include <string>
#include <string_view>

#include "renderer_process/input/input_handler.h"
#include "renderer_process/layout/layout_engine.h"
#include "renderer_process/text/font_cache.h"
#include "tests/renderer_process/bindings/script_test.h"
#include "tests/renderer_process/text/square_fonts.h"

namespace bulkhead::testing {

class InputTest : public ScriptTest {
 protected:
  InputTest() { layout::LayoutEngine::From(page_.Window().GetDocument()).SetViewport({800, 600}); }

  // Each returns what the page has logged.
  std::string Mouse(proto::MouseInput::Type type, double x, double y, uint32_t clicks = 1) {
    proto::InputEvent event;
    proto::MouseInput& mouse = *event.mutable_mouse();
    mouse.set_type(type);
    mouse.set_x(x);
    mouse.set_y(y);
    mouse.set_click_count(clicks);
    mouse.set_delta_y(30);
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
    if (!(modifiers & input::kControl))
      event.mutable_key()->set_text(key == "Enter" ? "\r" : key.size() == 1 ? key : "");
    const std::string down = Send(event);
    event.mutable_key()->set_type(proto::KeyInput::UP);
    const std::string up = Send(event);
    return down + (down.empty() || up.empty() ? "" : "|") + up;
  }
  void Type(std::string_view text) {
    for (const char c : text) Press(std::string(1, c));
  }

 private:
  std::string Send(const proto::InputEvent& event) {
    event_loop_.Post(scheduler::TaskSource::kUserInteraction, [&] { handler_.Handle(event, 0); });
    return page_.Settle();
  }

  SquareFonts fonts_;
  text::FontCache font_cache_{fonts_};

  input::InputHandler handler_{static_cast<html::HtmlDocument&>(page_.Window().GetDocument())};
};

}  // namespace bulkhead::testing
