#include "browser_process/tabs/printing.h"

#include <charconv>

#include "base/ascii.h"

namespace bulkhead::browser {
namespace {

// 0 if it is not a page's number.
uint32_t PageNumberOf(std::string_view text, uint32_t if_empty) {
  text = TrimAsciiWhitespace(text);
  uint32_t number = if_empty;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return text.empty() || (error == std::errc() && end == text.end()) ? number : 0;
}

}  // namespace

proto::PrintSettings DefaultPrintSettings() {
  constexpr float kCentimetre = 72 / 2.54f;
  proto::PrintSettings settings;
  settings.set_paper_width(8.5f * 72);
  settings.set_paper_height(11 * 72);
  settings.set_margin_top(kCentimetre);
  settings.set_margin_right(kCentimetre);
  settings.set_margin_bottom(kCentimetre);
  settings.set_margin_left(kCentimetre);
  settings.set_scale(1);
  settings.set_has_backgrounds(true);
  return settings;
}

bool ReadPageRanges(std::string_view text, proto::PrintSettings& settings) {
  for (const std::string_view part : Split(text, ',')) {
    if (TrimAsciiWhitespace(part).empty()) continue;
    const size_t dash = part.find('-');
    proto::PrintSettings::PageRange& range = *settings.add_ranges();
    range.set_first(PageNumberOf(part.substr(0, dash), 1));
    range.set_last(PageNumberOf(part.substr(dash + 1), UINT32_MAX));
    if (range.first() == 0 || range.last() < range.first()) return false;
  }
  return true;
}

void PrintToPdf(FrameHost& frame, const proto::PrintSettings& settings, FrameHost::ResultCallback callback) {
  proto::FrameCommand command;
  *command.mutable_print() = settings;
  frame.Ask(std::move(command), {}, std::move(callback));
}

}  // namespace bulkhead::browser
