#include "renderer_process/input/editing/edit_command.h"

#include <algorithm>
#include <string>

#include "base/ascii.h"
#include "base/key_modifiers.h"

namespace bulkhead::input {
namespace {

struct KeyBinding {
  std::string_view key;
  uint32_t modifiers;
  std::string_view command;
};

// clang-format off
constexpr KeyBinding kKeyBindings[] = {
    {"backspace", 0, "delete"}, {"backspace", kShiftKey, "delete"}, {"backspace", kControlKey, "deletewordbackward"},
    {"delete", 0, "forwarddelete"}, {"delete", kControlKey, "deletewordforward"},
    {"a", kControlKey, "selectall"},
    {"z", kControlKey, "undo"}, {"z", kControlKey | kShiftKey, "redo"}, {"y", kControlKey, "redo"},
    {"c", kControlKey, "copy"}, {"insert", kControlKey, "copy"},
    {"x", kControlKey, "cut"}, {"delete", kShiftKey, "cut"},
    {"v", kControlKey, "paste"}, {"insert", kShiftKey, "paste"}, {"v", kControlKey | kShiftKey, "pasteandmatchstyle"},
    {"b", kControlKey, "bold"}, {"i", kControlKey, "italic"}, {"u", kControlKey, "underline"},
};

struct NamedCommand {
  std::string_view name;
  EditCommand::Kind kind;
  std::string_view input_type = {};
  std::string_view text = {};
  Granularity granularity = Granularity::kCharacter;
  bool forwards = false;
};

// https://w3c.github.io/editing/docs/execCommand/
constexpr NamedCommand kNamedCommands[] = {
    {"inserttext", EditCommand::kInsertText, "insertText"},
    {"insertparagraph", EditCommand::kInsertParagraph, "insertParagraph"},
    {"insertlinebreak", EditCommand::kInsertLineBreak, "insertLineBreak"},
    {"delete", EditCommand::kDelete, "deleteContentBackward"},
    {"deletebackward", EditCommand::kDelete, "deleteContentBackward"},
    {"forwarddelete", EditCommand::kDelete, "deleteContentForward", "", Granularity::kCharacter, true},
    {"deleteforward", EditCommand::kDelete, "deleteContentForward", "", Granularity::kCharacter, true},
    {"deletewordbackward", EditCommand::kDelete, "deleteWordBackward", "", Granularity::kWord},
    {"deletewordforward", EditCommand::kDelete, "deleteWordForward", "", Granularity::kWord, true},
    {"inserthtml", EditCommand::kInsertMarkup},
    {"inserthorizontalrule", EditCommand::kInsertMarkup, "insertHorizontalRule", "<hr>"},
    {"bold", EditCommand::kToggleInline, "formatBold", "b"},
    {"italic", EditCommand::kToggleInline, "formatItalic", "i"},
    {"underline", EditCommand::kToggleInline, "formatUnderline", "u"},
    {"strikethrough", EditCommand::kToggleInline, "formatStrikeThrough", "strike"},
    {"subscript", EditCommand::kToggleInline, "formatSubscript", "sub"},
    {"superscript", EditCommand::kToggleInline, "formatSuperscript", "sup"},
    {"removeformat", EditCommand::kRemoveFormat, "formatRemove"},
    {"createlink", EditCommand::kLink, "insertLink"},
    {"unlink", EditCommand::kLink},
    {"formatblock", EditCommand::kFormatBlock},
    {"insertorderedlist", EditCommand::kToggleList, "insertOrderedList", "ol"},
    {"insertunorderedlist", EditCommand::kToggleList, "insertUnorderedList", "ul"},
    {"undo", EditCommand::kUndo, "historyUndo"},
    {"redo", EditCommand::kRedo, "historyRedo"},
    {"selectall", EditCommand::kSelectAll},
    {"copy", EditCommand::kCopy},
    {"cut", EditCommand::kCut},
    {"paste", EditCommand::kPaste},
    {"pasteandmatchstyle", EditCommand::kPaste, "", "plain"},
};
// clang-format on

std::optional<EditCommand> MoveOfKey(std::string_view key, uint32_t modifiers) {
  const bool control = modifiers & kControlKey;
  EditCommand move = {.kind = EditCommand::kMove,
                      .forwards = key == "arrowright" || key == "arrowdown" || key == "pagedown" || key == "end",
                      .extends = (modifiers & kShiftKey) != 0,
                      .is_visual = key == "arrowleft" || key == "arrowright"};
  if (move.is_visual) {
    move.granularity = control ? Granularity::kWord : Granularity::kCharacter;
  } else if (key == "arrowup" || key == "arrowdown") {
    move.granularity = control ? Granularity::kParagraphBoundary : Granularity::kLine;
  } else if (key == "home" || key == "end") {
    move.granularity = control ? Granularity::kAll : Granularity::kLineBoundary;
  } else if (key == "pageup" || key == "pagedown") {
    move.granularity = Granularity::kPage;
  } else {
    return std::nullopt;
  }
  return modifiers & (kAltKey | kMetaKey) ? std::nullopt : std::optional(move);
}

}  // namespace

std::optional<EditCommand> EditCommand::OfKey(std::string_view key, uint32_t modifiers) {
  const std::string lower = ToAsciiLower(key);
  for (const KeyBinding& binding : kKeyBindings) {
    if (binding.key == lower && binding.modifiers == modifiers) return Named(binding.command, {});
  }
  return MoveOfKey(lower, modifiers);
}

std::optional<EditCommand> EditCommand::Named(std::string_view name, const DomString& value) {
  const NamedCommand* found = std::ranges::find(kNamedCommands, ToAsciiLower(name), &NamedCommand::name);
  if (found == std::end(kNamedCommands)) return std::nullopt;
  const bool takes_value = found->text.empty() && found->name != "unlink" && found->kind != kDelete;
  return EditCommand{found->kind, found->input_type, takes_value ? value : DomString::FromLatin1(found->text),
                     found->granularity, found->forwards};
}

}  // namespace bulkhead::input
