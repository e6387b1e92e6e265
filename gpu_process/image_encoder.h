#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "base/unique_fd.h"

namespace bulkhead::gpu {

struct EncodedImage {
  UniqueFd region;  // Shared memory that starts with the file.
  size_t size;
};

// Takes a picture from the top down, a few whole rows at a time.
class ImageEncoder {
 public:
  virtual ~ImageEncoder() = default;

  virtual void AddRows(std::span<const uint32_t> rows) = 0;
  // Absent if there was not the memory.
  virtual std::optional<EncodedImage> Finish() = 0;
};

}  // namespace bulkhead::gpu
