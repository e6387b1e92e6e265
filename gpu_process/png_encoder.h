#pragma once

#include <cstddef>
#include <optional>

#include "base/unique_fd.h"
#include "gpu_process/backend.h"

namespace bulkhead::gpu {

struct EncodedPng {
  UniqueFd region;  // Shared memory that starts with the file.
  size_t size;
};

// Encodes the picture that `draw` gives its sink, as 8-bit RGB. Absent if there is not the memory.
std::optional<EncodedPng> EncodePng(Size size, const std::function<void(const RowSink&)>& draw);

}  // namespace bulkhead::gpu
