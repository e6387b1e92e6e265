#include "renderer_process/layout/tree/first_letter.h"

#include <algorithm>

#include "base/ascii.h"
#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/character_data.h"
#include "renderer_process/layout/tree/anonymous_boxes.h"
#include "renderer_process/layout/tree/generated_content.h"
#include "renderer_process/text/characters.h"

namespace bulkhead::layout {
namespace {

// With the punctuation on both sides. 0 if there is no letter.
// https://drafts.csswg.org/css-pseudo-4/#first-letter-pattern
size_t FirstLetterLength(std::u16string_view text) {
  size_t end = 0;
  const auto skip_punctuation = [&] {
    for (size_t next = end; end < text.size() && text::IsFirstLetterPunctuation(text::NextCodePoint(text, next));)
      end = next;
  };
  skip_punctuation();
  if (end == text.size() || IsAsciiWhitespace(text[end])) return 0;
  end = text::EndOfCluster(text, end);
  skip_punctuation();
  return end;
}

void RemoveFirstLetter(Box& block) {
  for (Box* box = &block; box; box = box->Next(&block)) {
    if (box->Pseudo() != css::PseudoElement::kFirstLetter || box->GetNode() != block.GetNode()) continue;
    box->NextSibling()->SetSkippedText(0);
    box->Detach();
    return;
  }
}

void SplitOffFirstLetter(dom::Element& element, Box& text, std::u16string_view letter, size_t start) {
  const css::StylePtr style = css::StyleEngine::From(element.NodeDocument())
                                  .StyleUnder(element, &text.Style(), css::PseudoElement::kFirstLetter);
  Box& box = text.InsertBefore(std::make_unique<Box>(KindOfDisplay(style->display), &element, style, text.Mode(),
                                                     css::PseudoElement::kFirstLetter));
  AppendGeneratedText(box, style, std::u16string(letter));
  text.SetSkippedText(start + letter.size());
}

}  // namespace

void UpdateFirstLetter(Box& block) {
  RemoveFirstLetter(block);
  for (Box* box = block.FirstChild(); box;) {
    if (box->Pseudo() == css::PseudoElement::kFirstLetter) return;
    if (box->IsFloating() || box->IsOutOfFlow() || box->Pseudo() == css::PseudoElement::kMarker) {
      box = box->NextSkippingChildren(&block);
      continue;
    }
    if (box->Kind() == BoxKind::kText) {
      const auto* node = dom::As<dom::Text>(box->GetNode());
      const std::u16string text = node ? node->Data().ToUtf16() : std::u16string(box->GeneratedText());
      const size_t start = std::ranges::find_if_not(text, IsAsciiWhitespace) - text.begin();
      const std::u16string_view rest = std::u16string_view(text).substr(start);
      if (const size_t length = FirstLetterLength(rest))
        SplitOffFirstLetter(*block.GetElement(), *box, rest.substr(0, length), start);
      if (!rest.empty()) return;
    } else if (box->Kind() != BoxKind::kInline) {
      // A block inside may have a first letter of its own, which wins.
      const bool has_own = box->IsPrincipal() && css::StyleOf(*box->GetElement(), css::PseudoElement::kFirstLetter);
      if (box->Kind() != BoxKind::kBlock || box->IsInlineLevel() || box->IsControl() || has_own) return;
    }
    box = box->Next(&block);
  }
}

}  // namespace bulkhead::layout
