#pragma once

#include <memory>

#include "base/geometry.h"
#include "gpu_process/image_encoder.h"

namespace bulkhead::gpu {

// JPEG and WebP, whose libraries take the whole picture at once.
class LossyEncoder final : public ImageEncoder {
 public:
  enum class Format : bool { kJpeg, kWebp };
  static constexpr int MaxSideOf(Format format) { return format == Format::kJpeg ? 65500 : 16383; }

  // `quality` is from 0 to 100, and at 100 WebP loses nothing.
  LossyEncoder(Format format, Size size, int quality);

  void AddRows(std::span<const uint32_t> rows) override;
  std::optional<EncodedImage> Finish() override;

 private:
  std::optional<EncodedImage> EncodeJpeg() const;
  std::optional<EncodedImage> EncodeWebp() const;

  const Format format_;
  const Size size_;
  const int quality_;
  const std::unique_ptr<uint32_t[]> pixels_;
  size_t count_ = 0;
};

}  // namespace bulkhead::gpu
