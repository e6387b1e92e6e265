#pragma once

#include <cstdint>
#include <string_view>

#include "base/geometry.h"
#include "renderer_process/platform/script_object.h"

namespace bulkhead::web {

// It describes the viewport, as the standard allows, and so tells a page nothing of the real display.
// https://drafts.csswg.org/cssom-view/#web-exposed-screen-information
class Screen final : public ScriptObject {
 public:
  explicit Screen(Size size) : size_(size) {}

  std::string_view InterfaceName() const override { return "Screen"; }

  int32_t Width() const { return size_.width; }
  int32_t Height() const { return size_.height; }
  uint32_t ColorDepth() const { return 24; }

 private:
  Size size_;
};

}  // namespace bulkhead::web
