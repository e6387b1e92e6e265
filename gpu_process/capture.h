#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "base/weak_ptr.h"
#include "gpu_process/aggregation.h"
#include "gpu_process/drawing_pool.h"
#include "gpu_process/image_encoder.h"
#include "ipc/endpoint.h"
#include "proto/browser_gpu.pb.h"

namespace bulkhead::gpu {

using BrowserPeer = ipc::Peer<proto::BrowserToGpu, proto::GpuToBrowser>;

// One screenshot, from its request to its answer. Most are one frame. A very tall one comes as several strips, so that
// neither process ever holds all its pixels.
class Capture {
 public:
  Capture(proto::CaptureSurface request, BrowserPeer browser)
      : request_(std::move(request)), browser_(std::move(browser)) {}

  const proto::CaptureSurface& Request() const { return request_; }
  bool IsDone() const { return is_done_; }
  // Whether it can take a frame, and `main` is not one that it has had.
  bool IsReadyFor(const Frame* main) const {
    return !is_drawing_ && !(encoder_ && main == frames_.front().frame.get());
  }

  // Draws the frames, of which the first is the main frame's. If more are to come, `on_ready` is run when it can go on.
  void Take(std::vector<SurfaceFrame> frames, DrawingPool& pool, Task on_ready);
  void Fail(std::string_view error);

 private:
  const proto::CaptureSurface request_;
  const BrowserPeer browser_;
  std::vector<SurfaceFrame> frames_;  // Child frames are taken once, and serve for all the strips.
  std::shared_ptr<ImageEncoder> encoder_;
  bool is_drawing_ = false;
  bool is_done_ = false;
  WeakPtrFactory<Capture> weak_{this};
};

}  // namespace bulkhead::gpu
