#include "renderer_process/input/editing/visible_text.h"

#include <unicode/brkiter.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <memory>
#include <optional>

#include "base/ascii.h"
#include "renderer_process/css/skipped_content.h"
#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/flat_tree.h"
#include "renderer_process/html/editing_host.h"
#include "renderer_process/html/forms/text_control.h"
#include "renderer_process/text/characters.h"

namespace bulkhead::input {
namespace {

bool HasBlockStyle(const dom::Node* node) {
  const auto* element = dom::As<dom::Element>(node);
  const css::ComputedStyle* style = element ? css::StyleOf(*element) : nullptr;
  return style && !style->IsInlineLevel() && style->display < css::Display::kContents && !element->IsHtml("br"_name);
}

// The caret cannot enter it.
bool IsOneCharacter(dom::Element& element) {
  for (const KnownName name : {"img"_name, "input"_name, "textarea"_name, "select"_name, "canvas"_name, "iframe"_name,
                               "video"_name, "hr"_name, "svg"_name}) {
    if (element.LocalName() == name) return true;
  }
  return element.Has("contenteditable"_name) && !html::EditingHostOf(&element) && html::EditingHostOf(element.Parent());
}

// Making one takes far longer than using it.
icu::BreakIterator& BreaksIn(const icu::UnicodeString& text, bool by_word) {
  thread_local std::unique_ptr<icu::BreakIterator> kinds[2];
  UErrorCode status = U_ZERO_ERROR;
  if (!kinds[by_word]) {
    kinds[by_word].reset(by_word ? icu::BreakIterator::createWordInstance({}, status)
                                 : icu::BreakIterator::createCharacterInstance({}, status));
  }
  kinds[by_word]->setText(text);
  return *kinds[by_word];
}

icu::UnicodeString IcuViewOf(std::u16string_view text) { return icu::UnicodeString::readOnlyAlias(text); }

}  // namespace

bool IsBlock(const dom::Node* node) {
  if (node) css::StyleEngine::From(node->NodeDocument()).UpdateStyle();
  return HasBlockStyle(node);
}

dom::Node& ParagraphOf(dom::Node& node) {
  const dom::Node* host = html::EditingHostOf(&node);
  dom::Node* at = &node;
  while (at != host && at->Parent() && !IsBlock(at)) at = at->Parent();
  return *at;
}

uint32_t StepInText(std::u16string_view text, uint32_t index, bool forwards, bool by_word) {
  const icu::UnicodeString view = IcuViewOf(text);
  icu::BreakIterator& breaks = BreaksIn(view, by_word);
  // What lies between words is passed over on the way to one.
  for (auto at = static_cast<int32_t>(index);;) {
    const int32_t next = forwards ? breaks.following(at) : breaks.preceding(at);
    if (next == icu::BreakIterator::DONE) return at;
    if (!by_word || u_isalnum(view.char32At(std::min(at, next)))) return next;
    at = next;
  }
}

// A space, a <br> or the end of a paragraph is only noted, and written once something follows it.
class VisibleText::Collector {
 public:
  explicit Collector(VisibleText& out) : text_(out.text_), spans_(out.spans_) {}

  void Collect(dom::Node& root) {
    for (dom::Node* node = root.FirstChild(); node;) {
      if (Enter(*node) && node->FirstChild()) {
        node = node->FirstChild();
        continue;
      }
      for (NoteEdge(*node); !node->NextSibling(); NoteEdge(*node)) {
        node = node->Parent();
        if (node == &root) return;
      }
      node = node->NextSibling();
    }
  }

 private:
  // Returns whether its children count.
  bool Enter(dom::Node& node) {
    dom::Element* element = node.IsText() ? dom::flat_tree::ParentElement(node) : dom::As<dom::Element>(&node);
    const css::ComputedStyle* style = element ? css::StyleOf(*element) : nullptr;
    if (!style || style->display == css::Display::kNone || css::IsSkippedChild(node)) return false;
    NoteEdge(node);
    if (node.IsText()) {
      if (style->visibility == css::Visibility::kVisible) AddText(static_cast<dom::Text&>(node), *style);
    } else if (element->IsHtml("br"_name)) {
      space_.reset();
      WritePending();
      spans_.push_back({&node, 0, static_cast<uint32_t>(text_.size()), 0, true});
      has_break_ = is_at_line_start_ = true;
    } else if (IsOneCharacter(*element)) {
      WritePending();
      spans_.push_back({&node, 0, static_cast<uint32_t>(text_.size()), 1, true});
      text_ += text::kObjectReplacement;
      return false;
    }
    return true;
  }

  void NoteEdge(const dom::Node& node) {
    if (!HasBlockStyle(&node)) return;
    has_gap_ = !spans_.empty();
    has_break_ = false;
    is_at_line_start_ = true;
    space_.reset();
  }

  void AddText(dom::Text& node, const css::ComputedStyle& style) {
    const DomStringView data = node.Data();
    for (uint32_t offset = 0; offset < data.size(); ++offset) {
      const char16_t c = data[offset];
      const bool is_line_feed = c == '\n' && style.PreservesNewlines();
      if (!is_line_feed && IsAsciiWhitespace(c) && style.CollapsesSpaces()) {
        if (!is_at_line_start_ && !space_) space_ = {&node, offset};
        continue;
      }
      WritePending();
      Write(node, offset, c);
      is_at_line_start_ = is_line_feed;
    }
  }

  void WritePending() {
    if (has_break_) spans_.back().length = 1;
    if (has_break_ || has_gap_) text_ += u'\n';
    if (space_) Write(*space_->first, space_->second, u' ');
    space_.reset();
    has_break_ = has_gap_ = is_at_line_start_ = false;
  }

  void Write(dom::Node& node, uint32_t offset, char16_t c) {
    if (spans_.empty() || spans_.back().node != &node || spans_.back().offset + spans_.back().length != offset)
      spans_.push_back({&node, offset, static_cast<uint32_t>(text_.size()), 0});
    ++spans_.back().length;
    text_ += c;
  }

  std::u16string& text_;
  std::vector<Span>& spans_;
  std::optional<std::pair<dom::Node*, uint32_t>> space_;
  bool has_break_ = false;
  bool has_gap_ = false;
  bool is_at_line_start_ = true;
};

VisibleText::VisibleText(dom::Node& root) : root_(root) {
  if (const auto* control = dom::As<html::TextControl>(&root)) {
    text_ = control->Text().ToUtf16();
    spans_.push_back({&root, 0, 0, static_cast<uint32_t>(text_.size())});
    return;
  }
  css::StyleEngine::From(root.NodeDocument()).UpdateStyle();
  Collector(*this).Collect(root);
}

dom::BoundaryPoint VisibleText::Span::PointAt(uint32_t at) const {
  if (!is_whole_node) return {node, offset + at - index};
  return at > index ? dom::BoundaryPoint::After(*node) : dom::BoundaryPoint::Before(*node);
}

const VisibleText::Span& VisibleText::SpanAt(uint32_t index) const {
  return *(std::ranges::upper_bound(spans_, index, {}, &Span::index) - 1);
}

uint32_t VisibleText::IndexOf(const dom::BoundaryPoint& point) const {
  const auto next =
      std::ranges::partition_point(spans_, [&](const Span& span) { return span.PointAt(span.index) <= point; });
  if (next == spans_.begin()) return 0;
  const Span& span = *(next - 1);
  if (point.node == span.node && !span.is_whole_node)
    return span.index + std::min(point.offset - span.offset, span.length);
  if (point == span.PointAt(span.index)) return span.index;
  const bool has_left_paragraph =
      next != spans_.end() && &ParagraphOf(*point.node) != &ParagraphOf(*span.node->Parent());
  return has_left_paragraph ? next->index : span.index + span.length;
}

dom::BoundaryPoint VisibleText::CaretAt(uint32_t index) const {
  if (spans_.empty()) return {IsBlock(root_.FirstChild()) ? root_.FirstChild() : &root_, 0};
  return SpanAt(index > 0 && text_[index - 1] != '\n' ? index - 1 : index).PointAt(index);
}

std::pair<dom::BoundaryPoint, dom::BoundaryPoint> VisibleText::RangeOf(uint32_t from, uint32_t to) const {
  const Span& last = SpanAt(to - 1);
  return {SpanAt(from).PointAt(from), to <= last.index + last.length ? last.PointAt(to) : CaretAt(to)};
}

std::pair<uint32_t, uint32_t> VisibleText::WordAround(uint32_t index) const {
  const auto [start, end] = ParagraphAround(index);
  if (start == end) return {index, index};
  const icu::UnicodeString view = IcuViewOf(text_);
  icu::BreakIterator& breaks = BreaksIn(view, /*by_word=*/true);
  const int32_t after = breaks.following(static_cast<int32_t>(std::min(index, end - 1)));
  return {breaks.preceding(after), after};
}

std::pair<uint32_t, uint32_t> VisibleText::ParagraphAround(uint32_t index) const {
  return {index == 0 ? 0 : text_.rfind(u'\n', index - 1) + 1, std::min(text_.find(u'\n', index), text_.size())};
}

DomString VisibleText::PlainText(uint32_t from, uint32_t to) const {
  DomStringBuilder plain;
  for (uint32_t index = from; index < to; ++index) {
    const char16_t c = text_[index];
    if (c == '\n' && index >= SpanAt(index).index + SpanAt(index).length) {
      const dom::Node& ended = ParagraphOf(*SpanAt(index).node);
      const dom::Node& next = ParagraphOf(*SpanAt(index + 1).node);
      const bool is_in_row = dom::IsHtml(ended.Parent(), "tr"_name) && ended.Parent() == next.Parent();
      plain.Append(is_in_row ? u'\t' : u'\n');
      if (dom::IsHtml(&ended, "p"_name)) plain.Append(u'\n');
    } else if (c != text::kObjectReplacement) {
      plain.Append(c);
    }
  }
  return plain.Take();
}

}  // namespace bulkhead::input
