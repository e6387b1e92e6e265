#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <initializer_list>
#include <map>
#include <string>

#include "renderer_process/text/font_source.h"

namespace bulkhead::testing {

// Builds a TrueType font with 1000 units to the em, in which each character from `first` to `last` is one em wide and
// fills its whole height.
inline std::string SquareFont(int ascent, int descent, int first, int last) {
  const auto words = [](std::initializer_list<int> values) {
    std::string bytes;
    for (const int value : values) bytes += {static_cast<char>(value >> 8), static_cast<char>(value)};
    return bytes;
  };
  const int height = ascent + descent;
  const std::string square =
      words({1, 0, -descent, 1000, ascent, 3, 0, 0x0101, 0x0101, 0, 0, 1000, 0, -descent, height, 0, -height, 0});
  const std::map<std::string, std::string> tables = {
      {"OS/2", words({2, 1000, 400, 5}) + std::string(78, '\0') + words({ascent, ascent, 0, 0, 0})},
      {"cmap", words({0, 1, 3, 10, 0, 12, 13, 0, 0, 28, 0, 0, 0, 1, 0, first, 0, last, 0, 1})},
      {"glyf", square},
      {"head", words({1, 0, 1, 0, 0, 0,        0x5F0F, 0x3CF5, 0, 1000, 0, 0, 0, 0,
                      0, 0, 0, 0, 0, -descent, 1000,   ascent, 0, 8,    2, 0, 0, 0})},
      {"hhea", words({1, 0, ascent, -descent, 0, 1000, 0, 0, 1000, 1, 0, 0, 0, 0, 0, 0, 0, 2})},
      {"hmtx", words({1000, 0, 1000, 0})},
      {"loca", words({0, 0, static_cast<int>(square.size() / 2), 0})},
      {"maxp", words({1, 0, 2, 4, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0})},
  };
  std::string directory = words({1, 0, static_cast<int>(tables.size()), 128, 3, 0});
  std::string data;
  for (const auto& [tag, table] : tables) {
    const auto offset = static_cast<int>(12 + tables.size() * 16 + data.size());
    directory += tag + words({0, 0, 0, offset, 0, static_cast<int>(table.size())});
    data += table;
  }
  return directory + data;
}

// Fonts that are the same on every machine. Any family but "Missing" is a face with an ascent of 0.8 em and a descent
// of 0.2 em. CJK characters fall back to one with 1 em and 0.4 em.
class SquareFonts final : public text::FontSource {
 public:
  static constexpr uint32_t kMainId = 1;
  static constexpr uint32_t kCjkId = 2;

  std::optional<text::FontFile> MatchFamily(std::string_view family, int, bool) override {
    ++questions;
    if (family == "Missing") return std::nullopt;
    return Open(kMainId, SquareFont(800, 200, 0x20, 0x2FFF));
  }

  std::optional<text::FontFile> MatchCharacter(char32_t character, std::string_view) override {
    ++questions;
    if (character < 0x3000 || character > 0xFFEF) return std::nullopt;
    return Open(kCjkId, SquareFont(1000, 400, 0x3000, 0xFFEF));
  }

  static text::FontFile Open(uint32_t id, const std::string& bytes) {
    UniqueFd fd(memfd_create("font", MFD_CLOEXEC));
    if (write(fd.Get(), bytes.data(), bytes.size()) < 0) return {};
    return {.id = id, .face_index = 0, .fd = std::move(fd)};
  }

  int questions = 0;
};

}  // namespace bulkhead::testing
