#pragma once

#include <expected>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "base/geometry.h"
#include "base/ids.h"
#include "browser_process/process_model/child_launcher.h"
#include "ipc/endpoint.h"
#include "ipc/shared_memory.h"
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
  int top = 0;  // In a window.

  bool operator==(const SurfaceRef&) const = default;
};

// One picture of a display. The pixels hold until the next one has come.
struct ShownFrame {
  Size size;
  std::span<const uint32_t> pixels;  // 0xAARRGGBB, and opaque.
  uint64_t rastered_tiles;           // By its renderers so far.
};

// The browser's stand-in for the GPU process, which it starts on first need, and again after any death.
class GpuHost {
 public:
  // Gets the bytes of a PNG file, or why there are none.
  using CaptureCallback = std::move_only_function<void(std::expected<std::string, std::string>)>;

  // Gets each picture, and nothing if the GPU process has gone, which closes the display.
  using DisplayCallback = std::function<void(std::optional<ShownFrame>)>;

  static constexpr const char* kGone = "the GPU process has gone";

  explicit GpuHost(Browser& browser) : browser_(browser) {}

  void EnsureStarted();
  void Kill() { OnGone(); }
  const ChildSlot& Process() const { return process_; }

  // Gives `renderer` a channel to this GPU process, unless it has one.
  void Connect(RendererHost& renderer);
  // The channel for a new client. Invalid if it has one already.
  UniqueFd AddClient(RendererId id);
  void Forget(RendererId renderer) { connected_.erase(renderer); }

  // Composites the frames that bear the tokens, once those have arrived, and encodes them. The first surface is the
  // main frame's. A token of 0 is not waited for.
  void Capture(const std::vector<SurfaceRef>& surfaces, const proto::ImageFormat& format, CaptureCallback callback);

  // Opens a display, which is named after a frame in it, or changes what it shows. Its renderers then make frames as
  // their pages change. Unless it is a window, it has the size of the first surface.
  void Show(FrameId display, const std::vector<SurfaceRef>& surfaces, DisplayCallback callback, Size window_size = {});
  void Hide(FrameId display);
  // Scrolls a surface's viewport on its compositor thread, whatever its main thread is doing.
  void Scroll(const SurfaceRef& surface, PointF by);

 private:
  struct Display {
    DisplayCallback callback;
    std::optional<ipc::SharedMemory> pictures;
  };

  void OnMessage(ipc::Received<proto::GpuToBrowser> received);
  void OnCaptured(const proto::SurfaceCaptured& message, const UniqueFd& region);
  void OnShown(const proto::FrameShown& message, const UniqueFd& region);
  void OnBackendChosen(const proto::GpuBackendChosen& message);
  proto::ChooseGpuBackend::Choice ChooseBackend() const;
  std::string WhyGone() const;
  void OnGone();

  Browser& browser_;
  ChildSlot process_;
  std::optional<ipc::Endpoint<proto::GpuToBrowser, proto::BrowserToGpu>> endpoint_;
  std::set<RendererId> connected_;
  std::map<uint64_t, CaptureCallback> captures_;
  std::map<FrameId, Display> displays_;
  uint64_t last_request_id_ = 0;
  bool may_have_driver_ = false;
  bool has_given_up_gl_ = false;
};

}  // namespace bulkhead::browser
