#include "renderer_process/layout/event_geometry.h"

#include <cmath>

#include "renderer_process/dom/document.h"
#include "renderer_process/layout/geometry.h"

namespace bulkhead::layout {
namespace {

dom::Element* ShownTargetOf(dom::MouseEvent& event) {
  auto* element = event.Target() && event.Target()->IsNode()
                      ? dom::As<dom::Element>(static_cast<dom::Node*>(event.Target()))
                      : nullptr;
  return element && element->IsConnected() ? element : nullptr;
}

}  // namespace

double PageX(dom::MouseEvent& event) {
  dom::Element* target = ShownTargetOf(event);
  return event.ClientX() + (target ? ScrollX(target->NodeDocument()) : 0);
}

double PageY(dom::MouseEvent& event) {
  dom::Element* target = ShownTargetOf(event);
  return event.ClientY() + (target ? ScrollY(target->NodeDocument()) : 0);
}

double OffsetX(dom::MouseEvent& event) {
  dom::Element* target = ShownTargetOf(event);
  return std::round(event.ClientX() - (target ? GetBoundingClientRect(*target).X() + ClientLeft(*target) : 0));
}

double OffsetY(dom::MouseEvent& event) {
  dom::Element* target = ShownTargetOf(event);
  return std::round(event.ClientY() - (target ? GetBoundingClientRect(*target).Y() + ClientTop(*target) : 0));
}

}  // namespace bulkhead::layout
