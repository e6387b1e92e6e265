#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "renderer_process/dom/events/event.h"
#include "renderer_process/dom/events/event_target.h"

// https://w3c.github.io/uievents/
namespace bulkhead::dom {

struct UiEventInit : EventInit {
  EventTarget* view = nullptr;  // A window.
  int32_t detail = 0;
};

class UiEvent : public Event {
 public:
  explicit UiEvent(Atom type, const UiEventInit& init = {})
      : Event(std::move(type), init), view_(init.view), detail_(init.detail) {}

  std::string_view InterfaceName() const override { return "UIEvent"; }
  void Trace(Visitor* visitor) const override {
    Event::Trace(visitor);
    visitor->Trace(view_);
  }

  EventTarget* View() const { return view_.Get(); }
  int32_t Detail() const { return detail_; }
  virtual uint32_t Which() const { return 0; }
  void InitUiEvent(Atom type, std::optional<bool> bubbles, std::optional<bool> cancelable,
                   std::optional<EventTarget*> view, std::optional<int32_t> detail) {
    if (IsBeingDispatched()) return;
    InitEvent(std::move(type), bubbles, cancelable);
    view_ = view.value_or(nullptr);
    detail_ = detail.value_or(0);
  }

 private:
  Member<EventTarget> view_;
  int32_t detail_;
};

struct EventModifierInit : UiEventInit {
  bool ctrl_key = false;
  bool shift_key = false;
  bool alt_key = false;
  bool meta_key = false;
};

// What mouse and keyboard events share.
class ModifierEvent : public UiEvent {
 public:
  bool CtrlKey() const { return ctrl_key_; }
  bool ShiftKey() const { return shift_key_; }
  bool AltKey() const { return alt_key_; }
  bool MetaKey() const { return meta_key_; }
  bool GetModifierState(DomString key) const {
    return (ctrl_key_ && key == "Control") || (shift_key_ && key == "Shift") || (alt_key_ && key == "Alt") ||
           (meta_key_ && key == "Meta");
  }

 protected:
  ModifierEvent(Atom type, const EventModifierInit& init) : UiEvent(std::move(type), init) { SetModifiers(init); }

  void SetModifiers(const EventModifierInit& init) {
    ctrl_key_ = init.ctrl_key;
    shift_key_ = init.shift_key;
    alt_key_ = init.alt_key;
    meta_key_ = init.meta_key;
  }

 private:
  bool ctrl_key_;
  bool shift_key_;
  bool alt_key_;
  bool meta_key_;
};

struct FocusEventInit : UiEventInit {
  EventTarget* related_target = nullptr;
};

class FocusEvent final : public UiEvent {
 public:
  explicit FocusEvent(Atom type, const FocusEventInit& init = {})
      : UiEvent(std::move(type), init), related_target_(init.related_target) {}

  std::string_view InterfaceName() const override { return "FocusEvent"; }
  void Trace(Visitor* visitor) const override {
    UiEvent::Trace(visitor);
    visitor->Trace(related_target_);
  }

  EventTarget* RelatedTarget() const { return related_target_.Get(); }
  Member<EventTarget>* RelatedTargetSlot() final { return &related_target_; }

 private:
  Member<EventTarget> related_target_;
};

struct InputEventInit : UiEventInit {
  Nullable<DomString> data = {};
  DomString input_type = {};
  bool is_composing = false;
  ScriptObject* data_transfer = nullptr;
};

class InputEvent final : public UiEvent {
 public:
  explicit InputEvent(Atom type, const InputEventInit& init = {})
      : UiEvent(std::move(type), init),
        data_(init.data),
        input_type_(init.input_type),
        is_composing_(init.is_composing),
        data_transfer_(init.data_transfer) {}

  std::string_view InterfaceName() const override { return "InputEvent"; }
  void Trace(Visitor* visitor) const override {
    UiEvent::Trace(visitor);
    visitor->Trace(data_transfer_);
    TraceAll(visitor, target_ranges_);
  }

  Nullable<DomString> Data() const { return data_; }
  DomString InputType() const { return input_type_; }
  bool IsComposing() const { return is_composing_; }
  ScriptObject* Transfer() const { return data_transfer_.Get(); }
  // StaticRanges, for what the edit would replace.
  const std::vector<Member<ScriptObject>>& TargetRanges() const { return target_ranges_; }
  void AddTargetRange(ScriptObject& range) { target_ranges_.emplace_back(&range); }

 private:
  Nullable<DomString> data_;
  DomString input_type_;
  bool is_composing_;
  Member<ScriptObject> data_transfer_;
  std::vector<Member<ScriptObject>> target_ranges_;
};

struct CompositionEventInit : UiEventInit {
  DomString data = {};
};

class CompositionEvent final : public UiEvent {
 public:
  explicit CompositionEvent(Atom type, const CompositionEventInit& init = {})
      : UiEvent(std::move(type), init), data_(init.data) {}

  std::string_view InterfaceName() const override { return "CompositionEvent"; }

  DomString Data() const { return data_; }

 private:
  DomString data_;
};

}  // namespace bulkhead::dom
