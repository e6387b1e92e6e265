#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "base/geometry.h"
#include "gpu_process/image_encoder.h"
#include "ipc/shared_memory.h"

struct z_stream_s;  // NOLINT(readability-identifier-naming): zlib's.

namespace bulkhead::gpu {

// Encodes a picture as 8-bit RGB or RGBA, from the top down.
class PngEncoder final : public ImageEncoder {
 public:
  // libdeflate is the faster, but needs the whole picture at once. So one that comes in strips goes through zlib.
  PngEncoder(Size size, bool comes_in_strips, bool has_alpha = false);
  ~PngEncoder() override;

  void AddRows(std::span<const uint32_t> rows) override;
  std::optional<EncodedImage> Finish() override;

 private:
  uint8_t* Data() const;
  size_t Compress();

  const Size size_;
  const bool has_alpha_;
  const size_t raw_size_;
  size_t bound_ = 0;
  std::optional<ipc::SharedMemory> region_;
  std::unique_ptr<uint8_t[]> raw_;  // The whole picture, or one row.
  size_t raw_used_ = 0;
  std::unique_ptr<z_stream_s> stream_;
};

}  // namespace bulkhead::gpu
