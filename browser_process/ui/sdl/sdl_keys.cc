#include "browser_process/ui/sdl/sdl_keys.h"

#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <format>

#include "base/ascii.h"
#include "base/key_modifiers.h"

namespace bulkhead::browser {
namespace {

struct KeyRow {
  SDL_Scancode scancode;
  std::string_view code;
  std::string_view key;  // Empty if it depends on the layout.
  uint32_t key_code;
  uint32_t location = 0;
};

constexpr auto kKeyRows = std::to_array<KeyRow>({
    {SDL_SCANCODE_RETURN, "Enter", "Enter", 13},
    {SDL_SCANCODE_ESCAPE, "Escape", "Escape", 27},
    {SDL_SCANCODE_BACKSPACE, "Backspace", "Backspace", 8},
    {SDL_SCANCODE_TAB, "Tab", "Tab", 9},
    {SDL_SCANCODE_SPACE, "Space", " ", 32},
    {SDL_SCANCODE_CAPSLOCK, "CapsLock", "CapsLock", 20},
    {SDL_SCANCODE_INSERT, "Insert", "Insert", 45},
    {SDL_SCANCODE_DELETE, "Delete", "Delete", 46},
    {SDL_SCANCODE_HOME, "Home", "Home", 36},
    {SDL_SCANCODE_END, "End", "End", 35},
    {SDL_SCANCODE_PAGEUP, "PageUp", "PageUp", 33},
    {SDL_SCANCODE_PAGEDOWN, "PageDown", "PageDown", 34},
    {SDL_SCANCODE_LEFT, "ArrowLeft", "ArrowLeft", 37},
    {SDL_SCANCODE_UP, "ArrowUp", "ArrowUp", 38},
    {SDL_SCANCODE_RIGHT, "ArrowRight", "ArrowRight", 39},
    {SDL_SCANCODE_DOWN, "ArrowDown", "ArrowDown", 40},
    {SDL_SCANCODE_APPLICATION, "ContextMenu", "ContextMenu", 93},
    {SDL_SCANCODE_AC_BACK, "BrowserBack", "BrowserBack", 166},
    {SDL_SCANCODE_AC_FORWARD, "BrowserForward", "BrowserForward", 167},
    {SDL_SCANCODE_LSHIFT, "ShiftLeft", "Shift", 16, 1},
    {SDL_SCANCODE_RSHIFT, "ShiftRight", "Shift", 16, 2},
    {SDL_SCANCODE_LCTRL, "ControlLeft", "Control", 17, 1},
    {SDL_SCANCODE_RCTRL, "ControlRight", "Control", 17, 2},
    {SDL_SCANCODE_LALT, "AltLeft", "Alt", 18, 1},
    {SDL_SCANCODE_RALT, "AltRight", "Alt", 18, 2},
    {SDL_SCANCODE_LGUI, "MetaLeft", "Meta", 91, 1},
    {SDL_SCANCODE_RGUI, "MetaRight", "Meta", 91, 2},
    {SDL_SCANCODE_SEMICOLON, "Semicolon", "", 186},
    {SDL_SCANCODE_EQUALS, "Equal", "", 187},
    {SDL_SCANCODE_COMMA, "Comma", "", 188},
    {SDL_SCANCODE_MINUS, "Minus", "", 189},
    {SDL_SCANCODE_PERIOD, "Period", "", 190},
    {SDL_SCANCODE_SLASH, "Slash", "", 191},
    {SDL_SCANCODE_GRAVE, "Backquote", "", 192},
    {SDL_SCANCODE_LEFTBRACKET, "BracketLeft", "", 219},
    {SDL_SCANCODE_BACKSLASH, "Backslash", "", 220},
    {SDL_SCANCODE_RIGHTBRACKET, "BracketRight", "", 221},
    {SDL_SCANCODE_APOSTROPHE, "Quote", "", 222},
    {SDL_SCANCODE_KP_ENTER, "NumpadEnter", "Enter", 13, 3},
    {SDL_SCANCODE_KP_MULTIPLY, "NumpadMultiply", "*", 106, 3},
    {SDL_SCANCODE_KP_PLUS, "NumpadAdd", "+", 107, 3},
    {SDL_SCANCODE_KP_MINUS, "NumpadSubtract", "-", 109, 3},
    {SDL_SCANCODE_KP_PERIOD, "NumpadDecimal", ".", 110, 3},
    {SDL_SCANCODE_KP_DIVIDE, "NumpadDivide", "/", 111, 3},
});

void NameKey(proto::KeyInput& input, SDL_Scancode scancode) {
  const auto name = [&input](std::string_view code, std::string_view key, uint32_t key_code, uint32_t location = 0) {
    input.set_code(code);
    input.set_key(key);
    input.set_key_code(key_code);
    input.set_location(location);
  };
  // In both rows of digits, 0 follows 9.
  if (const auto* row = std::ranges::find(kKeyRows, scancode, &KeyRow::scancode); row != kKeyRows.end()) {
    name(row->code, row->key, row->key_code, row->location);
  } else if (scancode >= SDL_SCANCODE_A && scancode <= SDL_SCANCODE_Z) {
    const char letter = static_cast<char>('A' + (scancode - SDL_SCANCODE_A));
    name(std::format("Key{}", letter), "", letter);
  } else if (scancode >= SDL_SCANCODE_1 && scancode <= SDL_SCANCODE_0) {
    const int digit = (scancode - SDL_SCANCODE_1 + 1) % 10;
    name(std::format("Digit{}", digit), "", '0' + digit);
  } else if (scancode >= SDL_SCANCODE_KP_1 && scancode <= SDL_SCANCODE_KP_0) {
    const int digit = (scancode - SDL_SCANCODE_KP_1 + 1) % 10;
    name(std::format("Numpad{}", digit), std::to_string(digit), 96 + digit, 3);
  } else if (scancode >= SDL_SCANCODE_F1 && scancode <= SDL_SCANCODE_F12) {
    const int number = scancode - SDL_SCANCODE_F1 + 1;
    name(std::format("F{}", number), std::format("F{}", number), 111 + number);
  }
}

}  // namespace

uint32_t ModifiersOf(SDL_Keymod state) {
  return (state & SDL_KMOD_ALT ? kAltKey : 0) | (state & SDL_KMOD_CTRL ? kControlKey : 0) |
         (state & SDL_KMOD_GUI ? kMetaKey : 0) | (state & SDL_KMOD_SHIFT ? kShiftKey : 0);
}

proto::KeyInput TranslateKey(const SdlLibrary& sdl, const SDL_KeyboardEvent& event) {
  proto::KeyInput input;
  input.set_type(event.down ? proto::KeyInput::DOWN : proto::KeyInput::UP);
  input.set_repeats(event.repeat);
  NameKey(input, event.scancode);
  if (event.down && input.key() == "Enter" && !(event.mod & (SDL_KMOD_CTRL | SDL_KMOD_ALT))) input.set_text("\r");
  if (!input.key().empty()) return input;
  // `event.key` is a Latin letter on any layout, which is what shortcuts need.
  const bool is_letter = event.key >= 'a' && event.key <= 'z';
  if (is_letter) input.set_key_code(ToAsciiUpper(event.key));
  SDL_Keycode character = sdl.GetKeyFromScancode(event.scancode, event.mod, false);
  if (is_letter && event.mod & SDL_KMOD_CTRL) character = event.mod & SDL_KMOD_SHIFT ? input.key_code() : event.key;
  if (character < ' ' || character > 0x10FFFF) {
    input.set_key("Unidentified");
  } else {
    icu::UnicodeString(static_cast<UChar32>(character)).toUTF8String(*input.mutable_key());
  }
  return input;
}

}  // namespace bulkhead::browser
