#pragma once

#include <expected>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "base/ids.h"
#include "browser_process/process_model/child_launcher.h"
#include "ipc/endpoint.h"
#include "proto/browser_gpu.pb.h"

namespace bulkhead::browser {

class Browser;
class RendererHost;

// One renderer's part of a picture.
struct SurfaceRef {
  RendererId renderer;
  FrameId surface;
  FrameId embedder;  // The surface that it is drawn into. None for the main frame's.
  uint64_t frame_token;
};

// The browser's stand-in for the GPU process, which it starts on first need, and again after any death.
class GpuHost {
 public:
  // Gets the bytes of a PNG file, or why there are none.
  using CaptureCallback = std::move_only_function<void(std::expected<std::string, std::string>)>;

  static constexpr const char* kGone = "the GPU process has gone";

  explicit GpuHost(Browser& browser) : browser_(browser) {}

  void EnsureStarted();
  void Kill() { OnGone(); }
  const ChildSlot& Process() const { return process_; }

  // Gives `renderer` a channel to this GPU process, unless it has one.
  void Connect(RendererHost& renderer);
  void Forget(RendererId renderer) { connected_.erase(renderer); }

  // Composites the frame that bears `frame_token`, once that has arrived, and encodes it.
  void Capture(std::vector<SurfaceRef> surfaces, CaptureCallback callback);

 private:
  void OnMessage(ipc::Received<proto::GpuToBrowser> received);
  void OnCaptured(const proto::SurfaceCaptured& message, const UniqueFd& region);
  void OnGone();

  Browser& browser_;
  ChildSlot process_;
  std::optional<ipc::Endpoint<proto::GpuToBrowser, proto::BrowserToGpu>> endpoint_;
  std::set<RendererId> connected_;
  std::map<uint64_t, CaptureCallback> captures_;
  uint64_t last_request_id_ = 0;
};

}  // namespace bulkhead::browser
