#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "renderer_process/input/editing/text_selection.h"
#include "renderer_process/web/transfer/data_transfer.h"

namespace bulkhead::input {

// What a key, the clipboard or execCommand() does to a text.
struct EditCommand {
  enum Kind : uint8_t {
    // A run of these is undone as one.
    kInsertText,
    kInsertParagraph,
    kInsertLineBreak,
    kDelete,
    // These need a text that can hold markup. `text` is a tag's name, a link's URL, or the markup.
    kInsertMarkup,
    kToggleInline,
    kRemoveFormat,
    kLink,
    kFormatBlock,
    kToggleList,

    kUndo,
    kRedo,
    kSelectAll,
    kMove,
    kCopy,
    kCut,
    kPaste,
  };

  // Both are as in Chromium on Linux. `modifiers` are those of proto::InputEvent.
  static std::optional<EditCommand> OfKey(std::string_view key, uint32_t modifiers);
  static std::optional<EditCommand> Named(std::string_view name, const DomString& value);

  Kind kind;
  std::string_view input_type = {};  // https://w3c.github.io/input-events/#interface-InputEvent-Attributes
  DomString text = {};
  Granularity granularity = Granularity::kCharacter;
  bool forwards = false;
  bool extends = false;
  bool is_visual = false;                 // `forwards` means to the right.
  web::DataTransfer* transfer = nullptr;  // What is pasted or dropped.
  bool is_by_script = false;
};

}  // namespace bulkhead::input
