#include "gpu_process/capture.h"

#include <algorithm>

#include "base/graphics/pixels.h"
#include "gpu_process/lossy_encoder.h"
#include "gpu_process/png_encoder.h"

namespace bulkhead::gpu {
namespace {

void SendCaptureError(const BrowserPeer& browser, uint64_t request_id, std::string_view error) {
  proto::GpuToBrowser message;
  message.mutable_surface_captured()->set_request_id(request_id);
  message.mutable_surface_captured()->set_error(error);
  browser.Send(message);
}

void SendImage(const BrowserPeer& browser, uint64_t request_id, std::optional<EncodedImage> image) {
  if (!image) return SendCaptureError(browser, request_id, "there is not enough memory to encode the screenshot");
  proto::GpuToBrowser message;
  message.mutable_surface_captured()->set_request_id(request_id);
  message.mutable_surface_captured()->set_file_size(image->size);
  browser.Send(message, ipc::MakeDescriptors(std::move(image->region)));
}

// Null if the format cannot hold such a picture.
std::shared_ptr<ImageEncoder> NewEncoder(const proto::ImageFormat& wanted, Size size, bool comes_in_strips) {
  if (wanted.type() == proto::ImageFormat::PNG)
    return std::make_shared<PngEncoder>(size, comes_in_strips, wanted.has_alpha());
  const auto format =
      wanted.type() == proto::ImageFormat::JPEG ? LossyEncoder::Format::kJpeg : LossyEncoder::Format::kWebp;
  if (std::max(size.width, size.height) > LossyEncoder::MaxSideOf(format)) return nullptr;
  return std::make_shared<LossyEncoder>(format, size, wanted.has_quality() ? wanted.quality() : 80);
}

std::vector<uint32_t> Unpremultiplied(std::span<const uint32_t> rows) {
  std::vector<uint32_t> pixels(rows.size());
  std::ranges::transform(rows, pixels.begin(), UnpremultiplyPixel);
  return pixels;
}

bool Continues(const Frame& before, const Frame& next) {
  return next.GetSize().width == before.GetSize().width &&
         next.rows_above == before.rows_above + before.GetSize().height &&
         next.GetSize().height + next.rows_below == before.rows_below;
}

}  // namespace

void Capture::Take(std::vector<SurfaceFrame> frames, DrawingPool& pool, Task on_ready) {
  const std::shared_ptr<const Frame> main = frames.front().frame;
  if (!main) return Fail("the page has closed, or is too large to draw");
  if (encoder_ ? !Continues(*frames_.front().frame, *main) : main->rows_above > 0) {
    return Fail("another screenshot of the page has taken its place");
  }
  if (!encoder_) {
    frames_ = std::move(frames);
    encoder_ = NewEncoder(request_.format(), {main->GetSize().width, main->GetSize().height + main->rows_below},
                          main->IsStrip());
    if (!encoder_)
      return Fail("the picture is too large for its format: a JPEG's sides are at most 65500, and a WebP's 16383");
  }
  frames_.front().frame = main;
  is_drawing_ = true;
  is_done_ = main->rows_below == 0;
  Frame whole = AggregateSurfaces(frames_);
  whole.has_paper = !request_.format().has_alpha();
  pool.Post(
      [browser = browser_, id = request_.request_id(), frame = std::move(whole), encoder = encoder_,
       is_last = is_done_](const DrawingPool::Painter& paint) {
        paint(frame, [&](std::span<const uint32_t> rows) {
          frame.has_paper ? encoder->AddRows(rows) : encoder->AddRows(Unpremultiplied(rows));
        });
        if (is_last) SendImage(browser, id, encoder->Finish());
      },
      weak_.Guard([this, on_ready = std::move(on_ready)] mutable {
        is_drawing_ = false;
        on_ready();
      }));
}

void Capture::Fail(std::string_view error) {
  is_done_ = true;
  SendCaptureError(browser_, request_.request_id(), error);
}

}  // namespace bulkhead::gpu
