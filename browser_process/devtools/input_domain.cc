// https://chromedevtools.github.io/devtools-protocol/tot/Input/

#include <array>

#include "browser_process/devtools/inspected_page.h"
#include "browser_process/devtools/method.h"

namespace bulkhead::browser::devtools {
namespace {

template <size_t kCount>
std::optional<int> IndexAmong(const std::array<std::string_view, kCount>& names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? std::nullopt : std::optional<int>(found - names.begin());
}

// The answer comes once the page's listeners have run.
void SendInput(Session& session, Call call, proto::InputEvent event) {
  if (!session.Page().GetTab().MainFrame().Renderer()) return call.Fail("Target crashed");
  session.Page().GetTab().Input().Dispatch(std::move(event), [call = std::move(call)] mutable { call.Reply(); });
}

void DispatchMouseEvent(Session& session, Call call, const std::string& type, double x, double y,
                        std::optional<int> modifiers, const std::optional<std::string>& button,
                        std::optional<int> buttons, std::optional<int> click_count, std::optional<double> delta_x,
                        std::optional<double> delta_y) {
  // In the orders of proto::MouseInput::Type, and of MouseEvent.button from -1.
  const auto kind = IndexAmong<4>({"mouseMoved", "mousePressed", "mouseReleased", "mouseWheel"}, type);
  const auto which = IndexAmong<6>({"none", "left", "middle", "right", "back", "forward"}, button.value_or("none"));
  if (!kind || !which)
    return call.Fail(kind ? "Invalid parameters: button" : "Invalid parameters: type", kInvalidParams);
  proto::InputEvent event;
  event.set_modifiers(modifiers.value_or(0));
  proto::MouseInput& mouse = *event.mutable_mouse();
  mouse.set_type(static_cast<proto::MouseInput::Type>(*kind));
  mouse.set_x(x);
  mouse.set_y(y);
  mouse.set_button(*which - 1);
  constexpr std::array kBitOfButton = {0, 1, 4, 2, 8, 16};
  mouse.set_buttons(buttons.value_or(type == "mouseReleased" ? 0 : kBitOfButton[*which]));
  mouse.set_click_count(click_count.value_or(0));
  mouse.set_delta_x(delta_x.value_or(0));
  mouse.set_delta_y(delta_y.value_or(0));
  SendInput(session, std::move(call), std::move(event));
}

void DispatchKeyEvent(Session& session, Call call, const std::string& type, std::optional<int> modifiers,
                      const std::optional<std::string>& text, const std::optional<std::string>& key,
                      const std::optional<std::string>& code, std::optional<int> key_code, std::optional<bool> repeats,
                      std::optional<int> location) {
  if (!IndexAmong<4>({"keyDown", "rawKeyDown", "keyUp", "char"}, type))
    return call.Fail("Invalid parameters: type", kInvalidParams);
  proto::InputEvent event;
  event.set_modifiers(modifiers.value_or(0));
  proto::KeyInput& input = *event.mutable_key();
  input.set_type(type == "keyUp"  ? proto::KeyInput::UP
                 : type == "char" ? proto::KeyInput::CHARACTER
                                  : proto::KeyInput::DOWN);
  if (type == "keyDown" || type == "char") input.set_text(text.value_or(""));
  input.set_key(key.value_or(""));
  input.set_code(code.value_or(""));
  input.set_key_code(key_code.value_or(0));
  input.set_repeats(repeats.value_or(false));
  input.set_location(location.value_or(0));
  SendInput(session, std::move(call), std::move(event));
}

void InsertText(Session& session, Call call, const std::string& text) {
  if (text.size() > ipc::kMaxMessageSize / 2)
    return call.Fail("Invalid parameters: text may have 8 MiB", kInvalidParams);
  proto::InputEvent event;
  event.set_inserted_text(text);
  SendInput(session, std::move(call), std::move(event));
}

// A drag never leaves the page that it began in, so there is none to intercept.
void SetInterceptDrags(Session&, Call call, bool) { call.Reply(); }

}  // namespace

Domain InputDomain() {
  return {
      PageMethod("Input.dispatchMouseEvent", DispatchMouseEvent,
                 {"type", "x", "y", "modifiers", "button", "buttons", "clickCount", "deltaX", "deltaY"}),
      PageMethod("Input.dispatchKeyEvent", DispatchKeyEvent,
                 {"type", "modifiers", "text", "key", "code", "windowsVirtualKeyCode", "autoRepeat", "location"}),
      PageMethod("Input.insertText", InsertText, {"text"}),
      PageMethod("Input.setInterceptDrags", SetInterceptDrags, {"enabled"}),
  };
}

}  // namespace bulkhead::browser::devtools
