#include "renderer_process/html/interactive/toggling.h"

#include "renderer_process/html/events/toggle_event.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/html/interactive/interactive_state.h"

namespace bulkhead::html {
namespace {

ToggleEvent& NewToggleEvent(Atom type, bool was_open, bool is_open, bool cancelable) {
  const auto name = [](bool open) { return open ? DomString("open") : DomString("closed"); };
  return *Make<ToggleEvent>(std::move(type),
                            ToggleEventInit{{.cancelable = cancelable}, name(was_open), name(is_open)});
}

}  // namespace

bool FireBeforeToggle(dom::Element& element, bool opens) {
  return element.FireEvent(NewToggleEvent("beforetoggle"_name, !opens, opens, /*cancelable=*/opens));
}

void QueueToggleEvent(dom::Element& element, bool opens) {
  if (!element.NodeDocument().Host()) return;
  InteractiveState& state = InteractiveState::Of(element);
  state.is_open_for_toggle = opens;
  if (std::exchange(state.toggle_is_queued, true)) return;
  HtmlDocument::Of(element).PostTask(scheduler::TaskSource::kDomManipulation, [target = Persistent(&element), opens] {
    InteractiveState& now = InteractiveState::Of(*target);
    now.toggle_is_queued = false;
    target->FireEvent(NewToggleEvent("toggle"_name, !opens, now.is_open_for_toggle, /*cancelable=*/false));
  });
}

}  // namespace bulkhead::html
