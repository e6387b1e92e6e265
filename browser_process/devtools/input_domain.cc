// https://chromedevtools.github.io/devtools-protocol/tot/Input/

#include <array>

#include "browser_process/devtools/inspected_page.h"
#include "browser_process/devtools/method.h"
#include "browser_process/devtools/server.h"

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
                      std::optional<int> location, const std::optional<json::array>& commands) {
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
  for (const json::value& command : commands.value_or(json::array())) {
    if (!ReadParam(&command, *input.add_commands())) return call.Fail("Invalid parameters: commands", kInvalidParams);
  }
  SendInput(session, std::move(call), std::move(event));
}

void InsertText(Session& session, Call call, const std::string& text) {
  if (text.size() > ipc::kMaxMessageSize / 2)
    return call.Fail("Invalid parameters: text may have 8 MiB", kInvalidParams);
  proto::InputEvent event;
  event.set_inserted_text(text);
  SendInput(session, std::move(call), std::move(event));
}

void SetComposition(Session& session, Call call, const std::string& text, int selection_start, int selection_end,
                    std::optional<int> replacement_start) {
  if (text.size() > ipc::kMaxMessageSize / 2)
    return call.Fail("Invalid parameters: text may have 8 MiB", kInvalidParams);
  if (replacement_start) return call.Fail("Invalid parameters: replacementStart is not supported", kInvalidParams);
  proto::InputEvent event;
  event.mutable_composition()->set_text(text);
  event.mutable_composition()->set_selection_start(selection_start);
  event.mutable_composition()->set_selection_end(selection_end);
  SendInput(session, std::move(call), std::move(event));
}

std::optional<proto::TouchInput> ReadTouchPoint(const json::value& point, int id) {
  std::optional<double> x;
  std::optional<double> y;
  double radius_x = 1;
  double radius_y = 1;
  double angle = 0;
  double force = 1;
  if (!ReadMember(point, "x", x) || !ReadMember(point, "y", y) || !x || !y || !ReadMember(point, "id", id) ||
      !ReadMember(point, "radiusX", radius_x) || !ReadMember(point, "radiusY", radius_y) ||
      !ReadMember(point, "rotationAngle", angle) || !ReadMember(point, "force", force))
    return std::nullopt;
  proto::TouchInput touch;
  touch.set_id(id);
  touch.set_x(*x);
  touch.set_y(*y);
  touch.set_radius_x(radius_x);
  touch.set_radius_y(radius_y);
  touch.set_rotation_angle(angle);
  touch.set_force(force);
  return touch;
}

// Each finger that has changed gets an event of its own. Ending or canceling with no points is for all.
void DispatchTouchEvent(Session& session, Call call, const std::string& type, const json::array& points,
                        std::optional<int> modifiers) {
  constexpr size_t kMaxFingers = 16;
  const auto kind = IndexAmong<4>({"touchStart", "touchMove", "touchEnd", "touchCancel"}, type);
  if (!kind) return call.Fail("Invalid parameters: type", kInvalidParams);
  const bool lifts = *kind >= proto::TouchInput::END;
  std::map<int, proto::TouchInput> changed = lifts && points.empty() ? session.touches : decltype(changed)();
  for (const json::value& point : points) {
    const std::optional<proto::TouchInput> touch = ReadTouchPoint(point, static_cast<int>(changed.size()));
    if (!touch) return call.Fail("Invalid parameters: touchPoints", kInvalidParams);
    changed[touch->id()] = *touch;
  }
  if (*kind != proto::TouchInput::START && session.touches.empty())
    return call.Fail("Must send a TouchStart first to start a new touch.", kInvalidParams);
  if (changed.empty() || changed.size() > kMaxFingers || (!lifts && session.touches.size() > kMaxFingers))
    return call.Fail("Invalid parameters: touchPoints must have from 1 to 16 points", kInvalidParams);
  if (!session.Page().GetTab().MainFrame().Renderer()) return call.Fail("Target crashed");

  // The last to be handled answers.
  const auto answer = std::make_shared<std::pair<Call, size_t>>(std::move(call), 1);
  const auto count_down = [answer] { --answer->second == 0 ? answer->first.Reply() : void(); };
  for (auto& [id, touch] : changed) {
    const auto known = session.touches.find(id);
    const bool is_new = known == session.touches.end();
    if (lifts ? is_new : !is_new && known->second.x() == touch.x() && known->second.y() == touch.y()) continue;
    touch.set_type(lifts    ? static_cast<proto::TouchInput::Type>(*kind)
                   : is_new ? proto::TouchInput::START
                            : proto::TouchInput::MOVE);
    lifts ? void(session.touches.erase(id)) : void(session.touches[id] = touch);
    proto::InputEvent event;
    event.set_modifiers(modifiers.value_or(0));
    *event.mutable_touch() = touch;
    ++answer->second;
    session.Page().GetTab().Input().Dispatch(std::move(event), count_down);
  }
  count_down();
}

void DispatchDragEvent(Session& session, Call call, const std::string& type, double x, double y,
                       const json::object& data, std::optional<int> modifiers) {
  const auto kind = IndexAmong<4>({"dragEnter", "dragOver", "drop", "dragCancel"}, type);
  if (!kind) return call.Fail("Invalid parameters: type", kInvalidParams);
  json::array items;
  json::array files;
  int effects = 0;
  if (!ReadMember(data, "items", items) || !ReadMember(data, "files", files) ||
      !ReadMember(data, "dragOperationsMask", effects))
    return call.Fail("Invalid parameters: data", kInvalidParams);
  if (!files.empty()) return call.Fail("Invalid parameters: data.files is not supported", kInvalidParams);
  proto::InputEvent event;
  event.set_modifiers(modifiers.value_or(0));
  proto::DragInput& drag = *event.mutable_drag();
  drag.set_type(static_cast<proto::DragInput::Type>(std::max(*kind - 1, 0)));
  drag.set_x(x);
  drag.set_y(y);
  drag.set_effects(effects);
  for (const json::value& item : items) {
    proto::TransferData::Item& added = *drag.mutable_data()->add_items();
    if (!ReadMember(item, "mimeType", *added.mutable_type()) || !ReadMember(item, "data", *added.mutable_data()))
      return call.Fail("Invalid parameters: data.items", kInvalidParams);
  }
  if (drag.data().ByteSizeLong() > proto::TransferData::MAX_SIZE)
    return call.Fail("Invalid parameters: data may have 8 MiB", kInvalidParams);
  SendInput(session, std::move(call), std::move(event));
}

void SetInterceptDrags(Session& session, Call call, bool enabled) {
  const auto intercept = [&server = session.GetServer(), link = session.GetLink().get(),
                          id = session.Id()](const proto::DragInput& drag) {
    const Session* asker = server.FindSession(link, id);
    if (!asker) return false;
    json::array items;
    for (const proto::TransferData::Item& item : drag.data().items()) {
      if (!item.has_file_name())
        items.push_back(json::object{{"mimeType", AsJsonText(item.type())}, {"data", AsJsonText(item.data())}});
    }
    asker->SendEvent("Input.dragIntercepted",
                     {{"data", json::object{{"items", std::move(items)}, {"dragOperationsMask", drag.effects()}}}});
    return true;
  };
  session.Page().GetTab().Input().SetDragInterceptor(enabled ? InputRouter::DragInterceptor(intercept) : nullptr);
  call.Reply();
}

}  // namespace

Domain InputDomain() {
  return {
      PageMethod("Input.dispatchMouseEvent", DispatchMouseEvent,
                 {"type", "x", "y", "modifiers", "button", "buttons", "clickCount", "deltaX", "deltaY"}),
      PageMethod(
          "Input.dispatchKeyEvent", DispatchKeyEvent,
          {"type", "modifiers", "text", "key", "code", "windowsVirtualKeyCode", "autoRepeat", "location", "commands"}),
      PageMethod("Input.insertText", InsertText, {"text"}),
      PageMethod("Input.imeSetComposition", SetComposition,
                 {"text", "selectionStart", "selectionEnd", "replacementStart"}),
      PageMethod("Input.dispatchTouchEvent", DispatchTouchEvent, {"type", "touchPoints", "modifiers"}),
      PageMethod("Input.dispatchDragEvent", DispatchDragEvent, {"type", "x", "y", "data", "modifiers"}),
      PageMethod("Input.setInterceptDrags", SetInterceptDrags, {"enabled"}),
  };
}

}  // namespace bulkhead::browser::devtools
