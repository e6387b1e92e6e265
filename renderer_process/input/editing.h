#pragma once

#include <cstdint>
#include <optional>

#include "renderer_process/html/html_document.h"

namespace bulkhead::input {

// What a key means in a text.
struct EditCommand {
  enum Kind : uint8_t {
    kInsert,
    kInsertLineBreak,
    kDeleteBackward,
    kDeleteForward,
    kSelectAll,
    // These move the caret.
    kMoveLeft,
    kMoveRight,
    kMoveUp,
    kMoveDown,
    kMoveToLineStart,
    kMoveToLineEnd,
    kMoveToStart,
    kMoveToEnd,
  };

  bool ChangesText() const { return kind <= kDeleteForward; }

  Kind kind;
  DomString text = {};
  bool by_word = false;
  bool extends_selection = false;
};

// Carries it out in whatever has the focus. Returns false if that has no text to edit.
bool Edit(html::HtmlDocument& document, const EditCommand& command);

// For the two kinds of text.
// The offset that is one character, or one word, from `offset`.
uint32_t StepInText(DomStringView text, uint32_t offset, bool forwards, bool by_word);
// `beforeinput` or `input`. Returns false if a listener has canceled it. https://w3c.github.io/input-events/
bool FireInputEvent(dom::Element& target, KnownName type, const EditCommand& command);

}  // namespace bulkhead::input
