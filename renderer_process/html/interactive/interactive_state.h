#pragma once

#include "renderer_process/dom/element.h"
#include "renderer_process/dom/node_rare_data.h"

namespace bulkhead::html {

// What an element keeps once it has been opened or closed. Any element can be a popover, so this is no class's own.
struct InteractiveState final : GcObject {
  static InteractiveState* Find(const dom::Element& element) {
    return element.RareData() ? static_cast<InteractiveState*>(element.RareData()->interactive_state.Get()) : nullptr;
  }
  static InteractiveState& Of(dom::Element& element) {
    if (!Find(element)) element.EnsureRareData().interactive_state = Make<InteractiveState>();
    return *Find(element);
  }

  void Trace(Visitor* visitor) const override {
    visitor->Trace(previously_focused);
    visitor->Trace(invoker);
  }

  Member<dom::Element> previously_focused;
  Member<dom::Element> invoker;  // What has shown the popover.
  bool is_modal = false;         // Why it is in the top layer, if it is.
  bool is_changing = false;      // Its `beforetoggle` event is being fired.
  bool toggle_is_queued = false;
  bool is_open_for_toggle = false;
};

// The two kinds of element in the top layer. Leaving the document ends either.
inline bool IsModal(const dom::Element& element) {
  const InteractiveState* state = InteractiveState::Find(element);
  return state && state->is_modal && element.NodeDocument().IsInTopLayer(element);
}
inline bool IsShowingPopover(const dom::Element& element) {
  const InteractiveState* state = InteractiveState::Find(element);
  return state && !state->is_modal && element.NodeDocument().IsInTopLayer(element);
}

}  // namespace bulkhead::html
