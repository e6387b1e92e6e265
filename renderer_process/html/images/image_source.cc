#include "renderer_process/html/images/image_source.h"

#include <algorithm>
#include <string>
#include <utility>

#include "base/ascii.h"
#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/tree_traversal.h"
#include "renderer_process/html/images/image_cache.h"
#include "renderer_process/html/microsyntax.h"

namespace bulkhead::html {
namespace {

using AttributeList = std::span<const dom::Attribute>;

DomString ValueIn(AttributeList attributes, KnownName name) {
  const DomString* value = dom::FindAttribute(attributes, name);
  return value ? *value : DomString();
}

// A length in px, em, rem or vw. Any other, such as a calc(), counts as invalid.
std::optional<float> SourceSizeInPixels(std::string_view length, float viewport_width) {
  const std::pair<std::string_view, float> units[] = {{"px", 1}, {"rem", 16}, {"em", 16}, {"vw", viewport_width / 100}};
  for (const auto& [unit, pixels] : units) {
    if (!length.ends_with(unit)) continue;
    const std::optional<double> number = ParseFloatingPoint(length.substr(0, length.size() - unit.size()));
    return number >= 0 ? std::optional<float>(*number * pixels) : std::nullopt;
  }
  return std::nullopt;
}

// https://html.spec.whatwg.org/#parse-a-sizes-attribute
float SlotWidth(AttributeList element, const css::StyleEngine& style) {
  const std::string sizes = ToAsciiLower(ValueIn(element, "sizes"_name)).ToUtf8();
  for (std::string_view entry : Split(sizes, ',')) {
    entry = TrimAsciiWhitespace(entry);
    const size_t length_start = entry.find_last_of(" \t\n\f\r)") + 1;
    const std::optional<float> width = SourceSizeInPixels(entry.substr(length_start), style.Viewport().width);
    if (width && style.MatchesMedia(DomStringView::Latin1(entry.substr(0, length_start)))) return *width;
  }
  return style.Viewport().width;
}

std::optional<float> DensityOf(DomStringView descriptors, float slot_width) {
  std::optional<float> density;
  for (const DomStringView descriptor : SplitOnAsciiWhitespace(descriptors)) {
    const std::optional<double> number = ParseFloatingPoint(descriptor.Substring(0, descriptor.size() - 1).ToUtf8());
    if (!number || *number <= 0) return std::nullopt;
    if (descriptor.back() == 'h') continue;
    if (density || (descriptor.back() != 'x' && descriptor.back() != 'w')) return std::nullopt;
    density = descriptor.back() == 'x' ? *number : *number / std::max(slot_width, 1.0f);
  }
  return density.value_or(1);
}

std::vector<ImageSource> CandidatesOf(AttributeList element, const css::StyleEngine& style) {
  const DomString* srcset = dom::FindAttribute(element, "srcset"_name);
  return srcset ? ParseSrcset(*srcset, SlotWidth(element, style)) : std::vector<ImageSource>();
}

// The least dense that is sharp, or else the densest.
std::optional<ImageSource> BestOf(const std::vector<ImageSource>& candidates, const css::StyleEngine& style) {
  if (candidates.empty()) return std::nullopt;
  const float sharp = style.DeviceScale();
  return std::ranges::min(candidates, {}, [sharp](const ImageSource& source) {
    return source.density >= sharp ? std::pair(0, source.density) : std::pair(1, -source.density);
  });
}

bool SourceApplies(AttributeList source, const css::StyleEngine& style) {
  const std::string type = ToAsciiLower(TrimAsciiWhitespace(ValueIn(source, "type"_name))).ToUtf8();
  return (type.empty() || IsSupportedImageType(type)) && style.MatchesMedia(ValueIn(source, "media"_name));
}

}  // namespace

std::vector<ImageSource> ParseSrcset(DomStringView srcset, float slot_width) {
  std::vector<ImageSource> candidates;
  for (size_t at = 0; at < srcset.size();) {
    if (IsAsciiWhitespace(srcset[at]) || srcset[at] == ',') {
      ++at;
      continue;
    }
    // A URL may have commas inside it, but one at its end separates it from the next.
    const size_t start = at;
    while (at < srcset.size() && !IsAsciiWhitespace(srcset[at])) ++at;
    while (srcset[at - 1] == ',') --at;
    const DomStringView url = srcset.Substring(start, at - start);
    const DomStringView descriptors = srcset.Substring(at, srcset.Find(',', at) - at);
    at += descriptors.size();
    if (const std::optional<float> density = DensityOf(descriptors, slot_width))
      candidates.push_back({DomString(url), *density});
  }
  return candidates;
}

std::optional<ImageSource> SelectImageSource(const dom::Element& image) {
  if (dom::IsHtml(image.Parent(), "picture"_name)) {
    for (const dom::Element& source : dom::ChildElementsOf(*image.Parent())) {
      if (&source == &image) break;
      if (!source.IsHtml("source"_name)) continue;
      if (std::optional<ImageSource> best = BestOfSource(source.Attributes(), image.NodeDocument())) return best;
    }
  }
  return BestOfImage(image.Attributes(), image.NodeDocument());
}

std::optional<ImageSource> BestOfSource(AttributeList source, dom::Document& document) {
  const css::StyleEngine& style = css::StyleEngine::From(document);
  return SourceApplies(source, style) ? BestOf(CandidatesOf(source, style), style) : std::nullopt;
}

std::optional<ImageSource> BestOfImage(AttributeList image, dom::Document& document) {
  const css::StyleEngine& style = css::StyleEngine::From(document);
  std::vector<ImageSource> candidates = CandidatesOf(image, style);
  // src is the candidate for 1x, unless the others go by width.
  const DomString srcset = Concatenate(ValueIn(image, "srcset"_name), ",");
  const bool by_width = !candidates.empty() && srcset.View().Contains("w,");
  if (DomString src = ValueIn(image, "src"_name); !src.empty() && !by_width) candidates.push_back({std::move(src)});
  return BestOf(candidates, style);
}

}  // namespace bulkhead::html
