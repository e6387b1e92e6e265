#include "renderer_process/image/svg_header.h"

#include <expat.h>

#include <memory>

#include "renderer_process/platform/svg_syntax.h"

namespace bulkhead::image {
namespace {

std::optional<float> AbsoluteLengthIn(std::string_view text) {
  constexpr float kDefaultFontSize = 16;
  const std::vector<SvgLength> lengths = ParseSvgLengths(text);
  if (lengths.size() != 1 || lengths[0].unit == SvgLength::Unit::kPercent || lengths[0].value <= 0) return std::nullopt;
  return lengths[0].Resolve(0, kDefaultFontSize);
}

// https://svgwg.org/svg2-draft/coords.html#SizingSVGInCSS
NaturalSize SizeOfRoot(const char** attributes) {
  NaturalSize size;
  for (; *attributes; attributes += 2) {
    const std::string_view name = attributes[0];
    if (name == "width") size.width = AbsoluteLengthIn(attributes[1]);
    if (name == "height") size.height = AbsoluteLengthIn(attributes[1]);
    if (const std::optional<RectF> box = name == "viewBox" ? ParseViewBox(attributes[1]) : std::nullopt)
      size.ratio = box->width / box->height;
  }
  if (size.width && size.height) size.ratio = *size.width / *size.height;
  return size;
}

}  // namespace

SizeF NaturalSize::Concrete(SizeF default_size) const {
  if (ratio == 0 || (width && height))
    return {width.value_or(default_size.width), height.value_or(default_size.height)};
  const float used = width    ? *width
                     : height ? *height * ratio
                              : std::min(default_size.width, default_size.height * ratio);
  return {used, used / ratio};
}

std::optional<NaturalSize> ReadSvgSize(std::string_view bytes) {
  if (bytes.size() > kMaxSvgSize) return std::nullopt;
  struct Reading {
    bool has_root = false;
    std::optional<NaturalSize> size;
  } reading;
  const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser(XML_ParserCreateNS(nullptr, ' '),
                                                                            XML_ParserFree);
  XML_SetUserData(parser.get(), &reading);
  XML_SetStartElementHandler(parser.get(), [](void* data, const char* name, const char** attributes) {
    auto& [has_root, size] = *static_cast<Reading*>(data);
    if (!std::exchange(has_root, true) && std::string_view(name) == "http://www.w3.org/2000/svg svg")
      size = SizeOfRoot(attributes);
  });
  const bool is_well_formed =
      XML_Parse(parser.get(), bytes.data(), static_cast<int>(bytes.size()), XML_TRUE) == XML_STATUS_OK;
  return is_well_formed ? reading.size : std::nullopt;
}

}  // namespace bulkhead::image
