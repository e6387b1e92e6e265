#pragma once

#include "renderer_process/dom/element.h"

namespace bulkhead::html {

// The numbers of a <meter> or a <progress>, with their defaults, and in order from `min` to `max`.
// https://html.spec.whatwg.org/#the-meter-element
struct Gauge {
  explicit Gauge(const dom::Element& element);

  double min;
  double max;
  double value;
  double low;
  double high;
  double optimum;
};

// From 0 to 1, or -1 if it has no value.
double ProgressPosition(const dom::Element& progress);

}  // namespace bulkhead::html
