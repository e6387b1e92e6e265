#include "renderer_process/text/bidi.h"

#include <unicode/ubidi.h>

#include <algorithm>
#include <numeric>

namespace bulkhead::text {

bool MayHaveRightToLeft(std::u16string_view text) {
  return std::ranges::any_of(text, [](char16_t unit) {
    if (unit < 0x0590) return false;
    const bool is_control = unit == 0x200F || unit == 0x202B || unit == 0x202E || unit == 0x2067;
    const bool leads_rtl_block = unit == 0xD802 || unit == 0xD803 || unit == 0xD83A || unit == 0xD83B;
    return unit <= 0x08FF || is_control || leads_rtl_block || (unit >= 0xFB1D && unit <= 0xFEFC);
  });
}

BidiLevels ResolveBidiLevels(std::u16string_view text, std::optional<bool> rtl) {
  BidiLevels result{.levels = std::vector<uint8_t>(text.size(), rtl.value_or(false)), .rtl = rtl.value_or(false)};
  if (text.empty()) return result;
  UBiDi* bidi = ubidi_open();
  UErrorCode status = U_ZERO_ERROR;
  ubidi_setPara(bidi, text.data(), static_cast<int32_t>(text.size()), rtl ? *rtl : UBIDI_DEFAULT_LTR, nullptr, &status);
  const UBiDiLevel* levels = ubidi_getLevels(bidi, &status);
  if (U_SUCCESS(status)) {
    std::copy_n(levels, text.size(), result.levels.begin());
    result.rtl = ubidi_getParaLevel(bidi) % 2 == 1;
  }
  ubidi_close(bidi);
  return result;
}

std::vector<int32_t> VisualOrder(std::span<const uint8_t> levels) {
  std::vector<int32_t> order(levels.size());
  std::ranges::iota(order, 0);
  ubidi_reorderVisual(levels.data(), static_cast<int32_t>(levels.size()), order.data());
  return order;
}

}  // namespace bulkhead::text
