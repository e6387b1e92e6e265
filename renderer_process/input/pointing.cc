#include "renderer_process/input/pointing.h"

#include <cmath>
#include <ranges>

#include "base/key_modifiers.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/dom/flat_tree.h"
#include "renderer_process/html/elements/navigable_container.h"
#include "renderer_process/html/interactive/html_dialog_element.h"
#include "renderer_process/input/editing/edit_command.h"
#include "renderer_process/layout/frame_geometry.h"
#include "renderer_process/layout/geometry.h"

namespace bulkhead::input {
namespace {

// From `element` outwards, up to but without `limit`.
RootedVector<dom::Element> ChainBelow(dom::Element* element, const dom::Element* limit) {
  RootedVector<dom::Element> chain;
  for (; element && element != limit; element = dom::flat_tree::ParentElement(*element)) chain.push_back(element);
  return chain;
}

}  // namespace

dom::EventModifierInit ModifierInit(const dom::Document& document, uint32_t modifiers) {
  dom::EventModifierInit init;
  init.bubbles = init.cancelable = init.composed = true;
  init.view = document.Host() ? document.Host()->GetWindow() : nullptr;
  init.alt_key = modifiers & kAltKey;
  init.ctrl_key = modifiers & kControlKey;
  init.meta_key = modifiers & kMetaKey;
  init.shift_key = modifiers & kShiftKey;
  return init;
}

dom::MouseEventInit MouseInitAt(const dom::Document& document, uint32_t modifiers, double x, double y) {
  return {ModifierInit(document, modifiers), x, y, x, y};
}

dom::Element* TargetAt(dom::Document& document, double x, double y) {
  dom::Element* target = layout::InnermostElementAt(document, x, y);
  return target && html::IsInert(*target) ? document.DocumentElement() : target;
}

std::optional<proto::InputOutcome> HandOverTo(dom::Element* target, double x, double y) {
  const auto* owner = dom::As<html::NavigableContainer>(target);
  if (!owner || !owner->ContentFrameId()) return std::nullopt;
  const PointF inside = layout::PointInsideFrame(*target, {static_cast<float>(x), static_cast<float>(y)});
  proto::InputOutcome outcome;
  outcome.set_next_frame_id(owner->ContentFrameId());
  outcome.mutable_next()->mutable_mouse()->set_x(inside.x);
  outcome.mutable_next()->mutable_mouse()->set_y(inside.y);
  return outcome;
}

// Unlike a pointer event's, a mouse event's coordinates are whole numbers, and it has no button that means none.
bool FireMouse(dom::Element& target, KnownName type, dom::MouseEventInit init) {
  for (double* coordinate : {&init.client_x, &init.client_y, &init.screen_x, &init.screen_y})
    *coordinate = std::floor(*coordinate);
  init.button = std::max(init.button, 0);
  return target.FireEvent(*Make<dom::MouseEvent>(type, init));
}

bool FirePointer(dom::Element& target, KnownName type, dom::PointerEventInit init) {
  init.detail = 0;
  return target.FireEvent(*Make<dom::PointerEvent>(type, init));
}

void FireCrossing(dom::Element* from, dom::Element* to, dom::PointerEventInit init, bool as_mouse_events) {
  const dom::Element* common = CommonAncestor(from, to);
  const RootedVector<dom::Element> left = ChainBelow(from, common);
  const RootedVector<dom::Element> entered = ChainBelow(to, common);
  const auto fire = [&](dom::Element& target, KnownName mouse_type, KnownName pointer_type, bool bubbles) {
    init.bubbles = init.cancelable = init.composed = bubbles;
    as_mouse_events ? FireMouse(target, mouse_type, init) : FirePointer(target, pointer_type, init);
  };
  init.button = -1;
  init.related_target = to;
  if (from) fire(*from, "mouseout"_name, "pointerout"_name, true);
  for (const Member<dom::Element>& element : left) fire(*element, "mouseleave"_name, "pointerleave"_name, false);
  init.related_target = from;
  if (to) fire(*to, "mouseover"_name, "pointerover"_name, true);
  for (const Member<dom::Element>& element : entered.Items() | std::views::reverse)
    fire(*element, "mouseenter"_name, "pointerenter"_name, false);
}

dom::Element* CommonAncestor(dom::Element* a, const dom::Element* b) {
  while (a && !dom::flat_tree::Contains(*a, b)) a = dom::flat_tree::ParentElement(*a);
  return a;
}

}  // namespace bulkhead::input
