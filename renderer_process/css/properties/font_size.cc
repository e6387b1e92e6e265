#include "renderer_process/css/properties/font_size.h"

#include <algorithm>

#include "renderer_process/css/properties/grammar.h"
#include "renderer_process/css/values/numeric.h"

namespace bulkhead::css {
namespace {

// From xx-small to xxx-large: in most families, and in monospace.
constexpr float kKeywordFontSizes[2][8] = {{9, 10, 13, 16, 18, 24, 32, 48}, {9, 10, 12, 13, 16, 20, 26, 39}};
constexpr size_t kMediumIndex = 3;
constexpr float kRelativeSizeStep = 1.2f;
constexpr float kMaxFontSize = 10000;

bool ScalesWithParentFont(const Token& token) {
  return token.type == TokenType::kPercentage ||
         (token.type == TokenType::kDimension && IndexOfName("em ex ch ic", token.value));
}

}  // namespace

bool ConsumeFontSize(TokenStream& stream, ValueContext& context, ComputedStyle* style) {
  const ComputedStyle& parent = *context.parent;
  const std::optional<size_t> keyword =
      ConsumeOneOf(stream, "xx-small x-small small medium large x-large xx-large xxx-large|-webkit-xxx-large");
  float size = 0;
  bool is_relative = true;
  if (keyword) {
    size = kKeywordFontSizes[0][*keyword];
  } else if (stream.TakeIdent("larger")) {
    size = parent.font_size * kRelativeSizeStep;
  } else if (stream.TakeIdent("smaller")) {
    size = parent.font_size / kRelativeSizeStep;
  } else {
    is_relative = ScalesWithParentFont(stream.Peek());
    const ComputedStyle* own = std::exchange(context.style, &parent);
    const std::optional<Length> length = ConsumeLengthPercentage(stream, context, kNonNegative);
    context.style = own;
    if (!length) return false;
    size = length->Resolve(parent.font_size);
  }
  if (!style) return true;
  style->font_size = std::min(size, kMaxFontSize);
  style->font_size_keyword = keyword ? static_cast<uint8_t>(*keyword + 1) : 0;
  style->font_size_in_mediums =
      is_relative && parent.font_size > 0 ? parent.font_size_in_mediums * (style->font_size / parent.font_size) : 0;
  return true;
}

void CopyFontSize(const ComputedStyle& from, ComputedStyle& to) {
  to.font_size = from.font_size;
  to.font_size_in_mediums = from.font_size_in_mediums;
  to.font_size_keyword = from.font_size_keyword;
}

void FitFontSizeToFamily(ComputedStyle& style) {
  const SharedList<FontFamily>& families = style.font_family;
  const bool is_monospace = families.size() == 1 && families[0].is_generic && families[0].name == "monospace";
  const auto& sizes = kKeywordFontSizes[is_monospace ? 1 : 0];
  if (style.font_size_keyword != 0) {
    style.font_size = sizes[style.font_size_keyword - 1];
    style.font_size_in_mediums = style.font_size / sizes[kMediumIndex];
  } else if (style.font_size_in_mediums != 0) {
    style.font_size = style.font_size_in_mediums * sizes[kMediumIndex];
  }
}

void ApplyZoom(ComputedStyle& style) {
  if (style.zoom == 1 && style.effective_zoom == 1) return;
  style.effective_zoom = std::clamp(style.effective_zoom * style.zoom, 1e-3f, 1e3f);
  // Any size but a keyword's has the parent's zoom in it already, as have the lengths that are inherited.
  const float factor = style.font_size_keyword != 0 ? style.effective_zoom : style.zoom;
  style.font_size = std::min(style.font_size * factor, kMaxFontSize);
  style.font_size_keyword = 0;
  style.font_size_in_mediums = 0;
  style.letter_spacing *= style.zoom;
  style.word_spacing *= style.zoom;
  if (style.line_height.type == LineHeight::Type::kPx) style.line_height.value *= style.zoom;
}

}  // namespace bulkhead::css
