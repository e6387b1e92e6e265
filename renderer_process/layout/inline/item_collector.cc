#include "renderer_process/layout/inline/item_collector.h"

#include "renderer_process/dom/character_data.h"
#include "renderer_process/layout/style_font.h"
#include "renderer_process/text/characters.h"

namespace bulkhead::layout {
namespace {

class ItemCollector {
 public:
  explicit ItemCollector(InlineContent& content) : text_(content.text), items_(content.items) {}

  void AddChildren(const Box& parent) {
    for (Box& child : ChildrenOf(parent)) Add(child);
  }

 private:
  using Type = InlineItem::Type;

  void Add(Box& box) {
    if (box.Kind() == BoxKind::kText) {
      AddText(box);
    } else if (box.Kind() == BoxKind::kLineBreak) {
      AddCharacter(Type::kForcedBreak, box, u'\n');
    } else if (box.Kind() == BoxKind::kWordBreak) {
      const bool drops_spaces = drops_spaces_;
      AddCharacter(Type::kText, box, text::kZeroWidthSpace);
      drops_spaces_ = drops_spaces;
    } else if (box.Kind() == BoxKind::kInline) {
      AddItem(Type::kOpen, box, text_.size());
      AddChildren(box);
      AddItem(Type::kClose, box, text_.size());
    } else if (box.IsInlineLevel()) {
      AddCharacter(Type::kAtomic, box, text::kObjectReplacement);
    } else if (box.IsOutOfFlow() || box.IsFloating()) {
      AddItem(box.IsFloating() ? Type::kFloat : Type::kOutOfFlow, box, text_.size());
    } else if (!box.IsOutsideMarker()) {
      AddCharacter(Type::kBlock, box, u'\n');
    }
  }

  // The item covers the text from `start` to the present end.
  void AddItem(Type type, Box& box, size_t start) {
    const auto end = static_cast<uint32_t>(text_.size());
    items_.push_back({.type = type,
                      .can_break_before = start == dropped_space_at_,
                      .box = &box,
                      .start = static_cast<uint32_t>(start),
                      .word_end = end,
                      .end = end});
  }

  void AddCharacter(Type type, Box& box, char16_t character) {
    text_.push_back(character);
    AddItem(type, box, text_.size() - 1);
    drops_spaces_ = character == u'\n';
  }

  void AddText(Box& box) {
    const css::ComputedStyle& style = box.Style();
    const auto* node = dom::As<dom::Text>(box.GetNode());
    if (style.text_transform != css::TextTransform::kNone || box.SkippedText() > 0) {
      const std::u16string text = node ? node->Data().ToUtf16() : std::u16string(box.GeneratedText());
      AddCollapsed(box, TransformText(std::u16string_view(text).substr(box.SkippedText()), style,
                                      text_.empty() ? u' ' : text_.back()));
    } else if (node) {
      node->Data().View().Visit([&](auto characters) { AddCollapsed(box, characters); });
    } else {
      AddCollapsed(box, box.GeneratedText());
    }
  }

  // https://drafts.csswg.org/css-text-3/#white-space-phase-1
  template <typename Characters>
  void AddCollapsed(Box& box, const Characters& source) {
    const bool collapses = box.Style().CollapsesSpaces();
    const bool keeps_newlines = box.Style().PreservesNewlines();
    size_t run_start = text_.size();
    const auto end_run = [&] {
      if (text_.size() > run_start) AddItem(Type::kText, box, run_start);
    };
    text_.reserve(text_.size() + source.size());
    for (const char16_t character : source) {
      if (character > u' ') {
        text_.push_back(character);
        drops_spaces_ = false;
      } else if ((character == u'\n' && keeps_newlines) || (character == u'\t' && !collapses)) {
        end_run();
        AddCharacter(character == u'\n' ? Type::kForcedBreak : Type::kTab, box, character);
        run_start = text_.size();
      } else if (character == u' ' || character == u'\n' || character == u'\t' || (character == u'\r' && collapses)) {
        if (!collapses || !drops_spaces_) {
          text_.push_back(u' ');
        } else if (text_.size() == run_start && box.Style().WrapsLines()) {
          dropped_space_at_ = text_.size();
        }
        drops_spaces_ = collapses;
      }
    }
    end_run();
  }

  std::u16string& text_;
  std::vector<InlineItem>& items_;
  size_t dropped_space_at_ = SIZE_MAX;  // A space that collapses away still lets the line break.
  bool drops_spaces_ = true;            // At the start of a line, and after a space that collapses.
};

}  // namespace

std::u16string TransformText(std::u16string_view source, const css::ComputedStyle& style, char16_t previous) {
  const std::string& language = FontOf(style).Description().language;
  switch (style.text_transform) {
    case css::TextTransform::kUppercase: return text::ToUpperCase(source, language);
    case css::TextTransform::kLowercase: return text::ToLowerCase(source, language);
    case css::TextTransform::kCapitalize: return text::Capitalize(source, previous);
    case css::TextTransform::kNone: break;
  }
  return std::u16string(source);
}

void CollectInlineItems(const Box& container, InlineContent& content) {
  content.items.reserve(8);
  ItemCollector(content).AddChildren(container);
}

}  // namespace bulkhead::layout
