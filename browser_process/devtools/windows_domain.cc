// The Browser domain's methods for windows. Under a client nothing is on a display: each tab counts as a window of its
// own, which has a size and no place.

#include "browser_process/devtools/inspected_page.h"
#include "browser_process/devtools/server.h"

namespace bulkhead::browser::devtools {
namespace {

json::object BoundsOfWindow(const InspectedPage& page) {
  return {{"left", 0},
          {"top", 0},
          {"width", page.WindowSize().width},
          {"height", page.WindowSize().height},
          {"windowState", "normal"}};
}

// A window has the number of its main frame.
InspectedPage* FindWindow(const Session& session, int id) {
  const Server& server = session.GetServer();
  const FrameHost* frame = server.GetBrowser().FindFrame(FrameId{static_cast<uint32_t>(id)});
  const std::optional<Target> target =
      frame && !frame->Parent() ? server.FindTarget(server.IdOfFrame(frame->Id())) : std::nullopt;
  return target ? target->page : nullptr;
}

void GetWindowForTarget(Session& session, Call call, const std::optional<std::string>& id) {
  const std::optional<Target> target = id ? session.GetServer().FindTarget(*id) : session.GetTarget();
  if (!target || !target->page || target->page->Parent()) return call.Fail("No web contents in the target");
  call.Reply({{"windowId", std::to_underlying(target->page->Frame().Id())}, {"bounds", BoundsOfWindow(*target->page)}});
}

void GetWindowBounds(Session& session, Call call, int id) {
  const InspectedPage* page = FindWindow(session, id);
  page ? call.Reply({{"bounds", BoundsOfWindow(*page)}}) : call.Fail("Browser window not found");
}

void ResizeWindow(Session& session, Call call, int id, std::optional<int> width, std::optional<int> height) {
  InspectedPage* page = FindWindow(session, id);
  if (!page) return call.Fail("Browser window not found");
  if (width.value_or(1) < 1 || height.value_or(1) < 1)
    return call.Fail("Width and height must be above 0", kInvalidParams);
  page->window_size = {std::min(width.value_or(page->WindowSize().width), kMaxViewportSide),
                       std::min(height.value_or(page->WindowSize().height), kMaxViewportSide)};
  if (page->emulated_size.IsEmpty()) page->UpdateViewport();
  call.Reply();
}

void SetWindowBounds(Session& session, Call call, int id, const json::object& bounds) {
  std::optional<int> width;
  std::optional<int> height;
  std::string state = "normal";
  if (!ReadMember(bounds, "width", width) || !ReadMember(bounds, "height", height) ||
      !ReadMember(bounds, "windowState", state) || state != "normal")
    return call.Fail("Invalid parameters: bounds may have a width, a height, and the windowState normal",
                     kInvalidParams);
  ResizeWindow(session, std::move(call), id, width, height);
}

// Every tab is always in front.
void ActivateTarget(Session& session, Call call, const std::string& id) {
  session.GetServer().FindTarget(id) ? call.Reply() : call.Fail("No target with given id found", kInvalidParams);
}

}  // namespace

Domain WindowsDomain() {
  return {
      AnyMethod("Browser.getWindowForTarget", GetWindowForTarget, {"targetId"}),
      AnyMethod("Browser.getWindowBounds", GetWindowBounds, {"windowId"}),
      AnyMethod("Browser.setWindowBounds", SetWindowBounds, {"windowId", "bounds"}),
      AnyMethod("Browser.setContentsSize", ResizeWindow, {"windowId", "width", "height"}),
      AnyMethod("Target.activateTarget", ActivateTarget, {"targetId"}),
  };
}

}  // namespace bulkhead::browser::devtools
