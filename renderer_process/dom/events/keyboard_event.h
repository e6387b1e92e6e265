#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

#include "renderer_process/dom/events/ui_event.h"

namespace bulkhead::dom {

struct KeyboardEventInit : EventModifierInit {
  DomString key = {};
  DomString code = {};
  uint32_t location = 0;
  uint32_t char_code = 0;
  uint32_t key_code = 0;
  bool repeat = false;
  bool is_composing = false;
};

// https://w3c.github.io/uievents/#interface-keyboardevent
class KeyboardEvent final : public ModifierEvent {
 public:
  explicit KeyboardEvent(Atom type, const KeyboardEventInit& init = {})
      : ModifierEvent(std::move(type), init), init_(init) {}

  std::string_view InterfaceName() const override { return "KeyboardEvent"; }

  DomString Key() const { return init_.key; }
  DomString Code() const { return init_.code; }
  uint32_t Location() const { return init_.location; }
  uint32_t CharCode() const { return init_.char_code; }
  uint32_t KeyCode() const { return init_.key_code; }
  uint32_t Which() const override { return init_.key_code; }
  bool Repeat() const { return init_.repeat; }
  bool IsComposing() const { return init_.is_composing; }

  void InitKeyboardEvent(Atom type, std::optional<bool> bubbles, std::optional<bool> cancelable,
                         std::optional<EventTarget*> view, const std::optional<DomString>& key,
                         std::optional<uint32_t> location, std::optional<bool> ctrl_key, std::optional<bool> alt_key,
                         std::optional<bool> shift_key, std::optional<bool> meta_key) {
    if (IsBeingDispatched()) return;
    InitUiEvent(std::move(type), bubbles, cancelable, view, 0);
    init_.key = key.value_or(DomString());
    init_.location = location.value_or(0);
    init_.ctrl_key = ctrl_key == true;
    init_.alt_key = alt_key == true;
    init_.shift_key = shift_key == true;
    init_.meta_key = meta_key == true;
    SetModifiers(init_);
  }

 private:
  KeyboardEventInit init_;  // Only its own members are read.
};

}  // namespace bulkhead::dom
