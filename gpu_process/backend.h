#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "gpu_process/frame.h"

namespace bulkhead::gpu {

// The picture is drawn over this.
inline constexpr uint32_t kPaperColor = 0xffffffff;

// Gets the picture from the top down, a few whole rows at a time.
using RowSink = std::function<void(std::span<const uint32_t> rows)>;

// Turns frames into pixels. One belongs to one thread.
class Backend {
 public:
  virtual ~Backend() = default;

  // The frame must have a picture, and refer to no surface. False, with no row given, if this back end cannot draw it.
  virtual bool Draw(const Frame& frame, const RowSink& sink) = 0;
};

}  // namespace bulkhead::gpu
