// https://dom.spec.whatwg.org/#interface-event and https://w3c.github.io/uievents/
#include "renderer_process/bindings/event_listeners.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/dom/events/custom_event.h"
#include "renderer_process/dom/events/keyboard_event.h"
#include "renderer_process/dom/events/mouse_event.h"
#include "renderer_process/dom/events/touch_event.h"
#include "renderer_process/html/elements/html_element.h"
#include "renderer_process/html/events/before_unload_event.h"
#include "renderer_process/html/events/page_transition_event.h"
#include "renderer_process/html/events/submit_event.h"
#include "renderer_process/web/events/form_data_event.h"
#include "renderer_process/web/global_scope.h"
#include "renderer_process/web/transfer/transfer_events.h"

namespace bulkhead::bindings {

bool FromV8(CallSite& site, Value value, dom::CustomEventInit& out) {
  return Dictionary(site, value).Inherit<dom::EventInit>(out).Read("detail", out.detail).Ok();
}

bool FromV8(CallSite& site, Value value, dom::UiEventInit& out) {
  return Dictionary(site, value).Inherit<dom::EventInit>(out).Read("detail", out.detail).Read("view", out.view).Ok();
}

bool FromV8(CallSite& site, Value value, dom::FocusEventInit& out) {
  return Dictionary(site, value).Inherit<dom::UiEventInit>(out).Read("relatedTarget", out.related_target).Ok();
}

bool FromV8(CallSite& site, Value value, dom::InputEventInit& out) {
  web::DataTransfer* transfer = nullptr;
  const bool is_read = Dictionary(site, value)
                           .Inherit<dom::UiEventInit>(out)
                           .Read("data", out.data)
                           .Read("dataTransfer", transfer)
                           .Read("inputType", out.input_type)
                           .Read("isComposing", out.is_composing)
                           .Ok();
  out.data_transfer = transfer;
  return is_read;
}

bool FromV8(CallSite& site, Value value, dom::CompositionEventInit& out) {
  return Dictionary(site, value).Inherit<dom::UiEventInit>(out).Read("data", out.data).Ok();
}

bool FromV8(CallSite& site, Value value, dom::EventModifierInit& out) {
  return Dictionary(site, value)
      .Inherit<dom::UiEventInit>(out)
      .Read("altKey", out.alt_key)
      .Read("ctrlKey", out.ctrl_key)
      .Read("metaKey", out.meta_key)
      .Read("shiftKey", out.shift_key)
      .Ok();
}

bool FromV8(CallSite& site, Value value, dom::KeyboardEventInit& out) {
  return Dictionary(site, value)
      .Inherit<dom::EventModifierInit>(out)
      .Read("charCode", out.char_code)
      .Read("code", out.code)
      .Read("isComposing", out.is_composing)
      .Read("key", out.key)
      .Read("keyCode", out.key_code)
      .Read("location", out.location)
      .Read("repeat", out.repeat)
      .Ok();
}

bool FromV8(CallSite& site, Value value, dom::MouseEventInit& out) {
  return Dictionary(site, value)
      .Inherit<dom::EventModifierInit>(out)
      .Read("button", out.button)
      .Read("buttons", out.buttons)
      .Read("clientX", out.client_x)
      .Read("clientY", out.client_y)
      .Read("movementX", out.movement_x)
      .Read("movementY", out.movement_y)
      .Read("relatedTarget", out.related_target)
      .Read("screenX", out.screen_x)
      .Read("screenY", out.screen_y)
      .Ok();
}

bool FromV8(CallSite& site, Value value, dom::PointerEventInit& out) {
  return Dictionary(site, value)
      .Inherit<dom::MouseEventInit>(out)
      .Read("height", out.height)
      .Read("isPrimary", out.is_primary)
      .Read("pointerId", out.pointer_id)
      .Read("pointerType", out.pointer_type)
      .Read("pressure", out.pressure)
      .Read("tiltX", out.tilt_x)
      .Read("tiltY", out.tilt_y)
      .Read("twist", out.twist)
      .Read("width", out.width)
      .Ok();
}

bool FromV8(CallSite& site, Value value, dom::WheelEventInit& out) {
  return Dictionary(site, value)
      .Inherit<dom::MouseEventInit>(out)
      .Read("deltaMode", out.delta_mode)
      .Read("deltaX", out.delta_x)
      .Read("deltaY", out.delta_y)
      .Read("deltaZ", out.delta_z)
      .Ok();
}

bool FromV8(CallSite& site, Value value, dom::TouchEventInit& out) {
  Dictionary dictionary(site, value);
  dictionary.Inherit<dom::EventModifierInit>(out);
  for (const auto& [name, list] : {std::pair("changedTouches", &out.changed_touches),
                                   {"targetTouches", &out.target_touches},
                                   {"touches", &out.touches}}) {
    std::vector<dom::Touch*> touches;
    if (dictionary.Read(name, touches).Ok()) *list = Make<dom::TouchList>(touches);
  }
  return dictionary.Ok();
}

bool FromV8(CallSite& site, Value value, web::ClipboardEventInit& out) {
  return Dictionary(site, value).Inherit<dom::EventInit>(out).Read("clipboardData", out.clipboard_data).Ok();
}

bool FromV8(CallSite& site, Value value, web::DragEventInit& out) {
  return Dictionary(site, value).Inherit<dom::MouseEventInit>(out).Read("dataTransfer", out.data_transfer).Ok();
}

bool FromV8(CallSite& site, Value value, html::PageTransitionEventInit& out) {
  return Dictionary(site, value).Inherit<dom::EventInit>(out).Read("persisted", out.persisted).Ok();
}

bool FromV8(CallSite& site, Value value, web::FormDataEventInit& out) {
  return Dictionary(site, value).Inherit<dom::EventInit>(out).Require("formData", out.form_data).Ok();
}

bool FromV8(CallSite& site, Value value, html::SubmitEventInit& out) {
  return Dictionary(site, value).Inherit<dom::EventInit>(out).Read("submitter", out.submitter).Ok();
}

namespace {

using dom::Event;
using dom::KeyboardEvent;
using dom::ModifierEvent;
using dom::MouseEvent;
using dom::WheelEvent;

double TimeStamp(Event& event, web::ScriptRealm& realm) { return realm.Global().RelativeTime(event.CreationTime()); }

// Each move is an event of its own.
std::vector<dom::PointerEvent*> CoalescedEvents(dom::PointerEvent& event) {
  return event.IsTrusted() && event.Type() == "pointermove"_name ? std::vector{&event}
                                                                 : std::vector<dom::PointerEvent*>();
}

constexpr MemberSpec kModifierMembers[] = {
    Readonly<&ModifierEvent::CtrlKey>("ctrlKey"),
    Readonly<&ModifierEvent::ShiftKey>("shiftKey"),
    Readonly<&ModifierEvent::AltKey>("altKey"),
    Readonly<&ModifierEvent::MetaKey>("metaKey"),
    Method<&ModifierEvent::GetModifierState>("getModifierState"),
};

// clang-format off
constexpr Interface kEventInterfaces[] = {
    {"Event", kNoParent, kClass<Event>, {
        Exposed(kEverywhere),
        EventConstructor<Event, dom::EventInit>(),
        Constant("NONE", 0),
        Constant("CAPTURING_PHASE", 1),
        Constant("AT_TARGET", 2),
        Constant("BUBBLING_PHASE", 3),
        Readonly<&Event::Type>("type"),
        Readonly<&Event::Target>("target"),
        Readonly<&Event::Target>("srcElement"),
        Readonly<&Event::CurrentTarget>("currentTarget"),
        Method<&Event::ComposedPath>("composedPath"),
        Readonly<&Event::Phase>("eventPhase"),
        Method<&Event::StopPropagation>("stopPropagation"),
        Attribute<&Event::CancelBubble, &Event::SetCancelBubble>("cancelBubble"),
        Method<&Event::StopImmediatePropagation>("stopImmediatePropagation"),
        Readonly<&Event::Bubbles>("bubbles"),
        Readonly<&Event::Cancelable>("cancelable"),
        Attribute<&Event::ReturnValue, &Event::SetReturnValue>("returnValue"),
        Method<&Event::PreventDefault>("preventDefault"),
        Readonly<&Event::DefaultPrevented>("defaultPrevented"),
        Readonly<&Event::Composed>("composed"),
        Readonly<&Event::IsTrusted>("isTrusted", kUnforgeable),
        Readonly<TimeStamp>("timeStamp"),
        Method<&Event::InitEvent>("initEvent"),
    }},
    {"CustomEvent", "Event", kClass<dom::CustomEvent>, {
        Exposed(kEverywhere),
        EventConstructor<dom::CustomEvent, dom::CustomEventInit>(),
        Readonly<&dom::CustomEvent::Detail>("detail"),
        Method<&dom::CustomEvent::InitCustomEvent>("initCustomEvent"),
    }},
    {"UIEvent", "Event", kClass<dom::UiEvent>, {
        EventConstructor<dom::UiEvent, dom::UiEventInit>(),
        Readonly<&dom::UiEvent::View>("view"),
        Readonly<&dom::UiEvent::Detail>("detail"),
        Readonly<&dom::UiEvent::Which>("which"),
        Method<&dom::UiEvent::InitUiEvent>("initUIEvent"),
    }},
    {"FocusEvent", "UIEvent", kClass<dom::FocusEvent>, {
        EventConstructor<dom::FocusEvent, dom::FocusEventInit>(),
        Readonly<&dom::FocusEvent::RelatedTarget>("relatedTarget"),
    }},
    {"InputEvent", "UIEvent", kClass<dom::InputEvent>, {
        EventConstructor<dom::InputEvent, dom::InputEventInit>(),
        Readonly<&dom::InputEvent::Data>("data"),
        Readonly<&dom::InputEvent::InputType>("inputType"),
        Readonly<&dom::InputEvent::IsComposing>("isComposing"),
        Readonly<&dom::InputEvent::Transfer>("dataTransfer"),
        Method<&dom::InputEvent::TargetRanges>("getTargetRanges"),
    }},
    {"CompositionEvent", "UIEvent", kClass<dom::CompositionEvent>, {
        EventConstructor<dom::CompositionEvent, dom::CompositionEventInit>(),
        Readonly<&dom::CompositionEvent::Data>("data"),
    }},
    {"TouchEvent", "UIEvent", kClass<dom::TouchEvent>, {
        EventConstructor<dom::TouchEvent, dom::TouchEventInit>(),
        Readonly<&dom::TouchEvent::Touches>("touches"),
        Readonly<&dom::TouchEvent::TargetTouches>("targetTouches"),
        Readonly<&dom::TouchEvent::ChangedTouches>("changedTouches"),
        Includes(kModifierMembers),
    }},
    {"ClipboardEvent", "Event", kClass<web::ClipboardEvent>, {
        EventConstructor<web::ClipboardEvent, web::ClipboardEventInit>(),
        Readonly<&web::ClipboardEvent::Data>("clipboardData"),
    }},
    {"DragEvent", "MouseEvent", kClass<web::DragEvent>, {
        EventConstructor<web::DragEvent, web::DragEventInit>(),
        Readonly<&web::DragEvent::Data>("dataTransfer"),
    }},
    {"KeyboardEvent", "UIEvent", kClass<KeyboardEvent>, {
        EventConstructor<KeyboardEvent, dom::KeyboardEventInit>(),
        Constant("DOM_KEY_LOCATION_STANDARD", 0),
        Constant("DOM_KEY_LOCATION_LEFT", 1),
        Constant("DOM_KEY_LOCATION_RIGHT", 2),
        Constant("DOM_KEY_LOCATION_NUMPAD", 3),
        Readonly<&KeyboardEvent::Key>("key"),
        Readonly<&KeyboardEvent::Code>("code"),
        Readonly<&KeyboardEvent::Location>("location"),
        Readonly<&KeyboardEvent::Repeat>("repeat"),
        Readonly<&KeyboardEvent::IsComposing>("isComposing"),
        Readonly<&KeyboardEvent::CharCode>("charCode"),
        Readonly<&KeyboardEvent::KeyCode>("keyCode"),
        Method<&KeyboardEvent::InitKeyboardEvent>("initKeyboardEvent"),
        Includes(kModifierMembers),
    }},
    {"MouseEvent", "UIEvent", kClass<MouseEvent>, {
        EventConstructor<MouseEvent, dom::MouseEventInit>(),
        Readonly<&MouseEvent::ScreenX>("screenX"),
        Readonly<&MouseEvent::ScreenY>("screenY"),
        Readonly<&MouseEvent::ClientX>("clientX"),
        Readonly<&MouseEvent::ClientY>("clientY"),
        Readonly<&MouseEvent::ClientX>("x"),
        Readonly<&MouseEvent::ClientY>("y"),
        Readonly<&MouseEvent::MovementX>("movementX"),
        Readonly<&MouseEvent::MovementY>("movementY"),
        Special(AddMouseEventView),
        Readonly<&MouseEvent::Button>("button"),
        Readonly<&MouseEvent::Buttons>("buttons"),
        Readonly<&MouseEvent::RelatedTarget>("relatedTarget"),
        Method<&MouseEvent::InitMouseEvent>("initMouseEvent"),
        Includes(kModifierMembers),
    }},
    {"PointerEvent", "MouseEvent", kClass<dom::PointerEvent>, {
        EventConstructor<dom::PointerEvent, dom::PointerEventInit>(),
        Readonly<&dom::PointerEvent::PointerId>("pointerId"),
        Readonly<&dom::PointerEvent::PointerType>("pointerType"),
        Readonly<&dom::PointerEvent::IsPrimary>("isPrimary"),
        Readonly<&dom::PointerEvent::Width>("width"),
        Readonly<&dom::PointerEvent::Height>("height"),
        Readonly<&dom::PointerEvent::Pressure>("pressure"),
        Readonly<&dom::PointerEvent::TiltX>("tiltX"),
        Readonly<&dom::PointerEvent::TiltY>("tiltY"),
        Readonly<&dom::PointerEvent::Twist>("twist"),
        Method<CoalescedEvents>("getCoalescedEvents"),
    }},
    {"WheelEvent", "MouseEvent", kClass<WheelEvent>, {
        EventConstructor<WheelEvent, dom::WheelEventInit>(),
        Constant("DOM_DELTA_PIXEL", 0),
        Constant("DOM_DELTA_LINE", 1),
        Constant("DOM_DELTA_PAGE", 2),
        Readonly<&WheelEvent::DeltaX>("deltaX"),
        Readonly<&WheelEvent::DeltaY>("deltaY"),
        Readonly<&WheelEvent::DeltaZ>("deltaZ"),
        Readonly<&WheelEvent::DeltaMode>("deltaMode"),
        Readonly<&WheelEvent::WheelDelta>("wheelDelta"),
        Readonly<&WheelEvent::WheelDeltaX>("wheelDeltaX"),
        Readonly<&WheelEvent::WheelDeltaY>("wheelDeltaY"),
    }},
    {"PageTransitionEvent", "Event", kClass<html::PageTransitionEvent>, {
        EventConstructor<html::PageTransitionEvent, html::PageTransitionEventInit>(),
        Readonly<&html::PageTransitionEvent::Persisted>("persisted"),
    }},
    {"BeforeUnloadEvent", "Event", kClass<html::BeforeUnloadEvent>, {
        Attribute<&html::BeforeUnloadEvent::Message, &html::BeforeUnloadEvent::SetMessage>("returnValue"),
    }},
    {"FormDataEvent", "Event", kClass<web::FormDataEvent>, {
        EventConstructor<web::FormDataEvent, web::FormDataEventInit>(),
        Readonly<&web::FormDataEvent::Data>("formData"),
    }},
    {"SubmitEvent", "Event", kClass<html::SubmitEvent>, {
        EventConstructor<html::SubmitEvent, html::SubmitEventInit>(),
        Readonly<&html::SubmitEvent::Submitter>("submitter"),
    }},
};
// clang-format on

}  // namespace

InterfaceTable EventInterfaces() { return kEventInterfaces; }

}  // namespace bulkhead::bindings
