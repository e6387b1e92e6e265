#include "renderer_process/layout/inline/bidi_runs.h"

#include <algorithm>
#include <utility>

#include "renderer_process/text/bidi.h"
#include "renderer_process/text/characters.h"

namespace bulkhead::layout {
namespace {

struct BidiControls {
  std::u16string_view open;
  std::u16string_view close;
};

// https://drafts.csswg.org/css-writing-modes-3/#bidi-control-codes-injection-table
BidiControls ControlsOf(const Box& box) {
  static constexpr char16_t kLre[] = {0x202A, 0}, kRle[] = {0x202B, 0}, kPdf[] = {0x202C, 0};
  static constexpr char16_t kLro[] = {0x202D, 0}, kRlo[] = {0x202E, 0};
  static constexpr char16_t kLri[] = {0x2066, 0}, kRli[] = {0x2067, 0}, kFsi[] = {0x2068, 0}, kPdi[] = {0x2069, 0};
  static constexpr char16_t kFsiLro[] = {0x2068, 0x202D, 0}, kFsiRlo[] = {0x2068, 0x202E, 0};
  static constexpr char16_t kPdfPdi[] = {0x202C, 0x2069, 0};
  const bool rtl = box.IsRtl();
  switch (box.Style().unicode_bidi) {
    case css::UnicodeBidi::kEmbed: return {rtl ? kRle : kLre, kPdf};
    case css::UnicodeBidi::kIsolate: return {rtl ? kRli : kLri, kPdi};
    case css::UnicodeBidi::kBidiOverride: return {rtl ? kRlo : kLro, kPdf};
    case css::UnicodeBidi::kIsolateOverride: return {rtl ? kFsiRlo : kFsiLro, kPdfPdi};
    case css::UnicodeBidi::kPlaintext: return {kFsi, kPdi};
    case css::UnicodeBidi::kNormal: break;
  }
  return {};
}

}  // namespace

void SplitIntoBidiRuns(const Box& container, InlineContent& content) {
  using Type = InlineItem::Type;
  const auto opens_rtl = [](const InlineItem& item) { return item.type == Type::kOpen && item.box->IsRtl(); };
  if (!container.IsRtl() && !text::MayHaveRightToLeft(content.text) && std::ranges::none_of(content.items, opens_rtl)) {
    return;
  }

  // The algorithm sees a copy of the text, with control characters in place of the boxes' properties.
  const css::UnicodeBidi mode = container.Style().unicode_bidi;
  const bool overrides = mode == css::UnicodeBidi::kBidiOverride || mode == css::UnicodeBidi::kIsolateOverride;
  std::u16string marked(overrides ? ControlsOf(container).open : u"");
  std::vector<size_t> positions;
  for (const InlineItem& item : content.items) {
    if (item.type == Type::kOpen) marked += ControlsOf(*item.box).open;
    positions.push_back(item.type == Type::kClose && !marked.empty() ? marked.size() - 1 : marked.size());
    if (item.type == Type::kClose) marked += ControlsOf(*item.box).close;
    if (item.type == Type::kOutOfFlow) marked += text::kObjectReplacement;
    marked.append(content.text, item.start, item.end - item.start);
  }
  const text::BidiLevels bidi = text::ResolveBidiLevels(
      marked, mode == css::UnicodeBidi::kPlaintext ? std::nullopt : std::optional(container.IsRtl()));
  content.rtl = bidi.rtl;
  content.needs_reordering = true;

  const std::vector<InlineItem> whole = std::exchange(content.items, {});
  for (size_t index = 0; index < whole.size(); ++index) {
    const InlineItem& item = whole[index];
    const auto level_at = [&](uint32_t offset) -> uint8_t {
      const size_t position = positions[index] + (offset - item.start);
      return position < bidi.levels.size() ? bidi.levels[position] : bidi.rtl;
    };
    InlineItem run = item;
    do {
      run.bidi_level = level_at(run.start);
      run.end = run.start;
      while (run.end < item.end && level_at(run.end) == run.bidi_level) ++run.end;
      run.word_end = run.end;
      content.items.push_back(run);
      run.start = run.end;
    } while (run.start < item.end);
  }
}

}  // namespace bulkhead::layout
