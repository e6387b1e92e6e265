#include "renderer_process/html/forms/gauge.h"

#include <algorithm>

#include "renderer_process/html/microsyntax.h"

namespace bulkhead::html {

Gauge::Gauge(const dom::Element& element) {
  const auto number = [&](KnownName name, double fallback) {
    return ParseFloatingPoint(TrimAsciiWhitespace(element.AttributeValue(name)).ToUtf8()).value_or(fallback);
  };
  const bool is_progress = element.IsHtml("progress"_name);
  min = is_progress ? 0 : number("min"_name, 0);
  max = std::max(min, number("max"_name, 1));
  if (is_progress && max == 0) max = 1;
  value = std::clamp(number("value"_name, 0), min, max);
  low = std::clamp(number("low"_name, min), min, max);
  high = std::clamp(number("high"_name, max), low, max);
  optimum = std::clamp(number("optimum"_name, (min + max) / 2), min, max);
}

double ProgressPosition(const dom::Element& progress) {
  const Gauge gauge(progress);
  return progress.Has("value"_name) ? gauge.value / gauge.max : -1;
}

}  // namespace bulkhead::html
