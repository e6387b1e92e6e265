#pragma once

#include "renderer_process/text/font_source.h"

namespace bulkhead::text {

// The fonts of one renderer's main thread. Make one, and keep it for as long as that thread has documents.
class FontCache {
 public:
  explicit FontCache(FontSource& source);
  ~FontCache();

  static FontCache& Current();
};

}  // namespace bulkhead::text
