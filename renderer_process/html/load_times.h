#pragma once

#include <optional>

#include "base/time.h"

namespace bulkhead::html {

// When a document first reached each point. https://html.spec.whatwg.org/multipage/dom.html#document-load-timing-info
struct LoadTimes {
  std::optional<TimeTicks> parsing;
  std::optional<TimeTicks> interactive;
  std::optional<TimeTicks> content_loaded_start;
  std::optional<TimeTicks> content_loaded_end;
  std::optional<TimeTicks> complete;
  std::optional<TimeTicks> load_start;
  std::optional<TimeTicks> load_end;
};

}  // namespace bulkhead::html
