#pragma once

#include <cstdint>
#include <string_view>

namespace bulkhead::web {

// The third argument of window.open().
struct WindowFeatures {
  // https://html.spec.whatwg.org/multipage/nav-history-apis.html#concept-window-open-features-tokenize
  static WindowFeatures Parse(std::string_view text);

  bool no_opener = false;
  bool no_referrer = false;
  // https://html.spec.whatwg.org/multipage/nav-history-apis.html#popup-window-is-requested
  bool hides_bars = false;
  // Each is 0 if it is absent. https://drafts.csswg.org/cssom-view/#set-up-browsing-context-features
  uint32_t left = 0;
  uint32_t top = 0;
  uint32_t width = 0;
  uint32_t height = 0;
};

}  // namespace bulkhead::web
