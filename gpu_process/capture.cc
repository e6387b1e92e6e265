#include "gpu_process/capture.h"

namespace bulkhead::gpu {
namespace {

void SendCaptureError(const BrowserPeer& browser, uint64_t request_id, std::string_view error) {
  proto::GpuToBrowser message;
  message.mutable_surface_captured()->set_request_id(request_id);
  message.mutable_surface_captured()->set_error(error);
  browser.Send(message);
}

void SendPng(const BrowserPeer& browser, uint64_t request_id, std::optional<EncodedPng> png) {
  if (!png) return SendCaptureError(browser, request_id, "there is not enough memory to encode the screenshot");
  proto::GpuToBrowser message;
  message.mutable_surface_captured()->set_request_id(request_id);
  message.mutable_surface_captured()->set_png_size(png->size);
  browser.Send(message, ipc::MakeDescriptors(std::move(png->region)));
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
    encoder_ = std::make_shared<PngEncoder>(Size{main->GetSize().width, main->GetSize().height + main->rows_below},
                                            main->IsStrip());
  }
  frames_.front().frame = main;
  is_drawing_ = true;
  is_done_ = main->rows_below == 0;
  pool.Post(
      [browser = browser_, id = request_.request_id(), frame = AggregateSurfaces(frames_), encoder = encoder_,
       is_last = is_done_](const DrawingPool::Painter& paint) {
        paint(frame, [&](std::span<const uint32_t> rows) { encoder->AddRows(rows); });
        if (is_last) SendPng(browser, id, encoder->Finish());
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
