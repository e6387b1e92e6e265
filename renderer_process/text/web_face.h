#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "renderer_process/text/font_setting.h"

namespace bulkhead::text {

class Typeface;

struct FontRange {
  float Clamp(float value) const { return std::clamp(value, min, max); }

  float min = 0;
  float max = 0;
};

// A face that a page has brought, as text layout sees it. It never changes: when its file arrives, another takes its
// place. https://drafts.csswg.org/css-fonts-4/#font-face-rule
struct WebFace {
  bool Covers(char32_t character) const {
    return unicode_ranges.empty() || std::ranges::any_of(unicode_ranges, [character](const auto& range) {
             return character >= range.first && character <= range.second;
           });
  }

  std::string family;  // In lower case.
  // Where these are absent the face counts as normal, but a variable one may use all that its axes offer.
  std::optional<FontRange> weight;
  std::optional<FontRange> stretch;
  bool italic = false;
  std::vector<std::pair<char32_t, char32_t>> unicode_ranges;  // Empty for all.
  std::vector<FontSetting> features;
  std::vector<FontSetting> variations;
  float size_adjust = 1;
  // In ems.
  std::optional<float> ascent;
  std::optional<float> descent;
  std::optional<float> line_gap;

  // One of these two is set, unless it has failed to load.
  std::shared_ptr<const Typeface> typeface;
  std::function<void()> start_loading;
};
using WebFacePtr = std::shared_ptr<const WebFace>;

// The faces of one document, in order. Its styles point at it.
struct WebFonts {
  // The faces of `family` that are nearest to what is wanted, which differ only in their ranges. The last to be
  // defined comes first. https://drafts.csswg.org/css-fonts-4/#font-style-matching
  std::vector<WebFacePtr> Match(std::string_view family, float weight, float stretch, bool italic) const;

  std::vector<WebFacePtr> faces;
  uint32_t version = 0;
  mutable bool has_given_units = false;  // A length in `ch` or the like has been computed since the last change.
};

}  // namespace bulkhead::text
