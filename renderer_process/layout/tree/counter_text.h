// The predefined counter styles. https://drafts.csswg.org/css-counter-styles-3/#predefined-counters
#pragma once

#include <string>

#include "renderer_process/css/style/keywords.h"

namespace bulkhead::layout {

inline bool IsBullet(css::CounterStyle style) {
  return style >= css::CounterStyle::kDisc && style <= css::CounterStyle::kDisclosureClosed;
}

// A value that the style cannot write is written in decimal.
std::u16string CounterText(int value, css::CounterStyle style);

}  // namespace bulkhead::layout
