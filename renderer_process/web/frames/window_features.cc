#include "renderer_process/web/frames/window_features.h"

#include <algorithm>
#include <map>
#include <string>

#include "base/ascii.h"
#include "renderer_process/html/microsyntax.h"

namespace bulkhead::web {
namespace {

std::string NormalizeFeatureName(const std::string& name) {
  if (name == "screenx" || name == "screeny") return name == "screenx" ? "left" : "top";
  return name == "innerwidth" || name == "innerheight" ? name.substr(std::string_view("inner").size()) : name;
}

std::map<std::string, std::string> TokenizeFeatures(std::string_view text) {
  constexpr std::string_view kSeparators = " \t\n\f\r=,";
  std::map<std::string, std::string> features;
  while (!(text = Trim(text, kSeparators)).empty()) {
    std::string& value = features[NormalizeFeatureName(ToAsciiLower(TakeUntil(text, kSeparators)))];
    value.clear();
    if (text = TrimAsciiWhitespace(text); text.starts_with('=')) {
      text = Trim(text, " \t\n\f\r=");
      value = ToAsciiLower(TakeUntil(text, kSeparators));
    }
  }
  return features;
}

}  // namespace

WindowFeatures WindowFeatures::Parse(std::string_view text) {
  const std::map<std::string, std::string> features = TokenizeFeatures(text);
  const auto number = [&features](const char* name) {
    return features.contains(name) ? html::ParseInteger(DomStringView::Latin1(features.at(name))).value_or(0) : 0;
  };
  const auto is_on = [&](const char* name, bool by_default = false) {
    const auto found = features.find(name);
    if (found == features.end()) return by_default;
    return found->second.empty() || found->second == "yes" || found->second == "true" || number(name) != 0;
  };
  const auto pixels = [&number](const char* name, int least) {
    return static_cast<uint32_t>(number(name) ? std::max(number(name), least) : 0);
  };
  const bool has_all_bars = (is_on("location") || is_on("toolbar")) && is_on("menubar") && is_on("resizable", true) &&
                            is_on("scrollbars") && is_on("status");
  return {.no_opener = is_on("noopener") || is_on("noreferrer"),
          .no_referrer = is_on("noreferrer"),
          .hides_bars = is_on("popup", !features.empty() && !has_all_bars),
          .left = pixels("left", 0),
          .top = pixels("top", 0),
          .width = pixels("width", 1),
          .height = pixels("height", 1)};
}

}  // namespace bulkhead::web
