#include "gpu_process/lossy_encoder.h"

#include <turbojpeg.h>
#include <webp/encode.h>

#include <algorithm>
#include <new>

#include "base/trace_event.h"
#include "ipc/shared_memory.h"

namespace bulkhead::gpu {
namespace {

std::optional<EncodedImage> ShareFile(const uint8_t* bytes, size_t size) {
  UniqueFd region = size > 0 ? ipc::SharedMemory::CreateWith({reinterpret_cast<const char*>(bytes), size}) : UniqueFd();
  return region ? std::optional(EncodedImage{std::move(region), size}) : std::nullopt;
}

}  // namespace

LossyEncoder::LossyEncoder(Format format, Size size, int quality)
    : format_(format),
      size_(size),
      quality_(quality),
      pixels_(new (std::nothrow) uint32_t[static_cast<size_t>(size.width) * size.height]) {}

void LossyEncoder::AddRows(std::span<const uint32_t> rows) {
  if (pixels_) std::ranges::copy(rows, pixels_.get() + count_);
  count_ += rows.size();
}

std::optional<EncodedImage> LossyEncoder::Finish() {
  if (!pixels_ || count_ != static_cast<size_t>(size_.width) * size_.height) return std::nullopt;
  const trace::Scope traced("rendering", format_ == Format::kJpeg ? "encode JPEG" : "encode WebP");
  return format_ == Format::kJpeg ? EncodeJpeg() : EncodeWebp();
}

std::optional<EncodedImage> LossyEncoder::EncodeJpeg() const {
  const std::unique_ptr<void, decltype(&tj3Destroy)> encoder(tj3Init(TJINIT_COMPRESS), tj3Destroy);
  if (!encoder) return std::nullopt;
  tj3Set(encoder.get(), TJPARAM_QUALITY, std::max(quality_, 1));
  tj3Set(encoder.get(), TJPARAM_SUBSAMP, quality_ == 100 ? TJSAMP_444 : TJSAMP_420);
  uint8_t* file = nullptr;
  size_t file_size = 0;
  const int status = tj3Compress8(encoder.get(), reinterpret_cast<const uint8_t*>(pixels_.get()), size_.width, 0,
                                  size_.height, TJPF_BGRX, &file, &file_size);
  const std::unique_ptr<uint8_t, decltype(&tj3Free)> owner(file, tj3Free);
  return ShareFile(file, status == 0 ? file_size : 0);
}

std::optional<EncodedImage> LossyEncoder::EncodeWebp() const {
  WebPConfig config;
  WebPPicture picture;
  if (!WebPConfigInit(&config) || !WebPPictureInit(&picture)) return std::nullopt;
  config.lossless = quality_ == 100;
  config.quality = config.lossless ? 10 : quality_;  // With no loss, this is the effort.
  config.method = 1;                                 // Of 0 to 6, which trade time for size.
  WebPMemoryWriter file;
  WebPMemoryWriterInit(&file);
  picture.use_argb = true;
  picture.width = picture.argb_stride = size_.width;
  picture.height = size_.height;
  picture.argb = pixels_.get();
  picture.writer = WebPMemoryWrite;
  picture.custom_ptr = &file;
  const bool is_encoded = WebPEncode(&config, &picture);
  std::optional<EncodedImage> image = ShareFile(file.mem, is_encoded ? file.size : 0);
  WebPPictureFree(&picture);
  WebPMemoryWriterClear(&file);
  return image;
}

}  // namespace bulkhead::gpu
