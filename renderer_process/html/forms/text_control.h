#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "renderer_process/html/forms/form_control.h"

namespace bulkhead::html {

// What <input> and <textarea> share: a text that the user edits, with a selection in it. Offsets count code units.
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#textFieldSelection
class TextControl : public FormControl {
 public:
  // The caret is at `focus`, which comes first in a selection that runs backwards.
  struct Selection {
    uint32_t Start() const { return std::min(anchor, focus); }
    uint32_t End() const { return std::max(anchor, focus); }
    bool operator==(const Selection&) const = default;

    uint32_t anchor = 0;
    uint32_t focus = 0;
  };

  using FormControl::FormControl;

  static bool IsInstance(const dom::Node& node) {
    return dom::IsHtml(&node, "input"_name) || dom::IsHtml(&node, "textarea"_name);
  }

  // The one that the user is typing in, if any.
  static TextControl* FocusedIn(const dom::Document& document);

  // Whether its type has a text at all, and whether script may ask about the selection in it.
  virtual bool HasText() const { return true; }
  virtual bool ExposesSelection() const { return true; }
  // As the user sees it, which for a number that is half typed is not its value.
  virtual DomString Text() const = 0;

  Selection GetSelection() const;
  void SetSelection(Selection selection);
  // The user has replaced that range. `change` is then owed, when the focus leaves or Enter is pressed.
  void ReplaceByUser(Selection range, DomStringView text);
  void CommitEdit();
  bool WasLastEditedByUser() const { return text_from_user_ == Text(); }

  Nullable<uint32_t> SelectionStart() const;
  Nullable<uint32_t> SelectionEnd() const;
  Nullable<std::string_view> SelectionDirection() const;
  DomResult<void> SetSelectionStart(Nullable<uint32_t> start);
  DomResult<void> SetSelectionEnd(Nullable<uint32_t> end);
  DomResult<void> SetSelectionDirection(std::string_view direction);
  DomResult<void> SetSelectionRange(Nullable<uint32_t> start, Nullable<uint32_t> end,
                                    const std::optional<std::string>& direction);
  DomResult<void> SetRangeText(const DomString& text, std::optional<uint32_t> start, std::optional<uint32_t> end,
                               const std::optional<std::string>& mode);
  void Select();

 protected:
  virtual void SetText(DomString text) = 0;
  // Script has set the value, which was `old_text`.
  void DidSetValue(const DomString& old_text);
  void ResetSelection() { selection_ = {}; }
  // The text has changed in some other way, and may be shorter.
  void ClampSelection();

 private:
  void SetSelectionByScript(uint32_t start, uint32_t end, bool is_backward);
  void QueueSelectEvent();
  void QueueSelectionChange();

  Selection selection_;
  bool change_is_queued_ = false;
  bool is_backward_ = false;  // Even a caret has a direction, if script gives it one.
  std::optional<DomString> text_before_edit_;
  std::optional<DomString> text_from_user_;
};

}  // namespace bulkhead::html
