#include "renderer_process/html/viewport_meta.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace bulkhead::html {
namespace {

std::string ViewportContentOf(const HtmlDocument& document) {
  DomString content;
  for (const dom::Element* child = document.Head() ? document.Head()->FirstElementChild() : nullptr; child;
       child = child->NextElementSibling()) {
    if (child->IsHtml("meta"_name) && EqualsIgnoringAsciiCase(child->AttributeValue("name"_name), "viewport"))
      content = child->AttributeValue("content"_name);
  }
  return ToAsciiLower(content).ToUtf8();
}

}  // namespace

Size MobileViewportOf(const HtmlDocument& document, Size device) {
  constexpr double kDesktopWidth = 980;
  if (device.width <= 0) return device;
  std::string content = ViewportContentOf(document);
  std::ranges::replace_if(content, [](char c) { return c == ',' || c == ';' || c == '='; }, ' ');
  const std::vector<DomStringView> words = SplitOnAsciiWhitespace(DomStringView::Latin1(content));
  double width = 0;
  for (size_t index = 0; index + 1 < words.size(); ++index) {
    const double number = std::strtod(words[index + 1].ToUtf8().c_str(), nullptr);
    if (words[index] == "width") width = std::fmax(width, words[index + 1] == "device-width" ? device.width : number);
    // The page is never narrower than what shows at first.
    if (words[index] == "initial-scale" && number > 0)
      width = std::max(width, device.width / std::clamp(number, 0.25, 5.0));
  }
  width = width > 0 ? std::clamp(width, 1.0, 10000.0) : kDesktopWidth;
  return {static_cast<int>(width), static_cast<int>(std::min(std::round(width * device.height / device.width), 1e5))};
}

}  // namespace bulkhead::html
