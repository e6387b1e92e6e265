#pragma once

#include "gpu_process/backend.h"

namespace bulkhead::gpu {

// Draws any frame, with the SIMD loops of kernels.h.
class SoftwareBackend final : public Backend {
 public:
  bool Draw(const Frame& frame, const RowSink& sink) override;
};

}  // namespace bulkhead::gpu
