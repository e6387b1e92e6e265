#pragma once

#include <cstddef>
#include <optional>

#include "base/unique_fd.h"
#include "gpu_process/frame.h"

namespace bulkhead::gpu {

struct EncodedPng {
  UniqueFd region;  // Shared memory that starts with the file.
  size_t size;
};

// Composites a frame that is not empty, and encodes it as 8-bit RGB. Absent if there is not the memory.
std::optional<EncodedPng> EncodePng(const Frame& frame);

}  // namespace bulkhead::gpu
