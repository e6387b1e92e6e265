#include "renderer_process/html/forms/text_control.h"

#include <utility>

#include "renderer_process/dom/document_host.h"
#include "renderer_process/html/html_document.h"

namespace bulkhead::html {
namespace {

std::unexpected<DomError> NoSelectionHere() {
  return Fail(DomError::kInvalidState, "An input of this type has no selection.");
}

DomString Spliced(DomStringView text, uint32_t start, uint32_t end, DomStringView piece) {
  DomStringBuilder result;
  result.Append(text.Substring(0, start));
  result.Append(piece);
  result.Append(text.Substring(end));
  return DomString(result.View());
}

}  // namespace

TextControl* TextControl::FocusedIn(const dom::Document& document) {
  auto* control = dom::As<TextControl>(document.FocusedElement());
  return control && control->HasText() ? control : nullptr;
}

TextControl::Selection TextControl::GetSelection() const {
  const auto length = static_cast<uint32_t>(Text().size());
  return {std::min(selection_.anchor, length), std::min(selection_.focus, length)};
}

void TextControl::SetSelection(Selection selection) {
  const Selection old = GetSelection();
  selection_ = selection;
  selection_ = GetSelection();
  is_backward_ = selection_.focus < selection_.anchor;
  if (selection_ == old) return;
  QueueSelectionChange();
  if (selection_.anchor != selection_.focus) QueueSelectEvent();
}

// Unlike the user, script gets `select` for a caret too.
void TextControl::SetSelectionByScript(uint32_t start, uint32_t end, bool is_backward) {
  const Selection old = GetSelection();
  const bool was_backward = is_backward_;
  SetSelection(is_backward ? Selection{end, start} : Selection{start, end});
  is_backward_ = is_backward;
  if (selection_.anchor == selection_.focus && (selection_ != old || is_backward != was_backward)) QueueSelectEvent();
}

void TextControl::ClampSelection() {
  if (selection_ != Selection()) selection_ = GetSelection();
}

void TextControl::QueueSelectEvent() {
  HtmlDocument::Of(*this).PostTask(scheduler::TaskSource::kUserInteraction,
                                   [self = Persistent(this)] { self->FireEvent("select"_name, {.bubbles = true}); });
}

void TextControl::ReplaceByUser(Selection range, DomStringView text) {
  const DomString old_text = Text();
  if (!text_before_edit_) text_before_edit_ = old_text;
  text_from_user_ = Spliced(old_text, range.Start(), range.End(), text);
  SetText(*text_from_user_);
  selection_.anchor = selection_.focus = range.Start() + text.size();
  is_backward_ = false;
  QueueSelectionChange();
}

// https://w3c.github.io/selection-api/#scheduling-selectionchange-event
void TextControl::QueueSelectionChange() {
  if (!NodeDocument().Host() || std::exchange(change_is_queued_, true)) return;
  NodeDocument().Host()->ScheduleFrame();
  HtmlDocument::Of(*this).PostTask(scheduler::TaskSource::kUserInteraction, [self = Persistent(this)] {
    self->change_is_queued_ = false;
    self->FireEvent("selectionchange"_name, {.bubbles = true});
  });
}

void TextControl::CommitEdit() {
  const std::optional<DomString> before = std::exchange(text_before_edit_, std::nullopt);
  if (!before || *before == Text()) return;
  SetUserValidity(true);
  FireEvent("change"_name, {.bubbles = true});
}

void TextControl::DidSetValue(const DomString& old_text) {
  const DomString text = Text();
  if (text == old_text) return;
  selection_.anchor = selection_.focus = text.size();
  is_backward_ = false;
  text_from_user_.reset();
}

Nullable<uint32_t> TextControl::SelectionStart() const {
  return ExposesSelection() ? Nullable<uint32_t>(GetSelection().Start()) : Nullable<uint32_t>();
}

Nullable<uint32_t> TextControl::SelectionEnd() const {
  return ExposesSelection() ? Nullable<uint32_t>(GetSelection().End()) : Nullable<uint32_t>();
}

Nullable<std::string_view> TextControl::SelectionDirection() const {
  if (!ExposesSelection()) return {};
  return std::string_view(is_backward_ ? "backward" : "forward");
}

DomResult<void> TextControl::SetSelectionStart(Nullable<uint32_t> start) {
  return SetSelectionRange(start, std::max(start.value_or(0), GetSelection().End()),
                           std::string(SelectionDirection().value_or("")));
}

DomResult<void> TextControl::SetSelectionEnd(Nullable<uint32_t> end) {
  return SetSelectionRange(GetSelection().Start(), end, std::string(SelectionDirection().value_or("")));
}

DomResult<void> TextControl::SetSelectionDirection(std::string_view direction) {
  return SetSelectionRange(GetSelection().Start(), GetSelection().End(), std::string(direction));
}

// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#set-the-selection-range
DomResult<void> TextControl::SetSelectionRange(Nullable<uint32_t> start, Nullable<uint32_t> end,
                                               const std::optional<std::string>& direction) {
  if (!ExposesSelection()) return NoSelectionHere();
  const uint32_t last = end.value_or(0);
  const uint32_t first = std::min(start.value_or(0), last);
  SetSelectionByScript(first, last, direction == "backward");
  return {};
}

// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#dom-textarea/input-setrangetext
DomResult<void> TextControl::SetRangeText(const DomString& text, std::optional<uint32_t> from,
                                          std::optional<uint32_t> to, const std::optional<std::string>& mode) {
  if (!ExposesSelection()) return NoSelectionHere();
  const Selection old = GetSelection();
  if (from.value_or(old.Start()) > to.value_or(old.End()))
    return Fail(DomError::kIndexSize, "The range ends before it starts.");
  const DomString old_text = Text();
  const uint32_t start = std::min<uint32_t>(from.value_or(old.Start()), old_text.size());
  const uint32_t end = std::min<uint32_t>(to.value_or(old.End()), old_text.size());
  const uint32_t new_end = start + text.size();
  SetText(Spliced(old_text, start, end, text));
  const auto follow = [&](uint32_t offset, uint32_t if_inside) {
    return offset > end ? offset - end + new_end : offset > start ? if_inside : offset;
  };
  const Selection wanted = (mode == "select"  ? Selection{start, new_end}
                            : mode == "start" ? Selection{start, start}
                            : mode == "end"   ? Selection{new_end, new_end}
                                              : Selection{follow(old.Start(), start), follow(old.End(), new_end)});
  SetSelectionByScript(wanted.anchor, wanted.focus, /*is_backward=*/false);
  return {};
}

void TextControl::Select() {
  if (HasText()) SetSelection({0, UINT32_MAX});
}

}  // namespace bulkhead::html
