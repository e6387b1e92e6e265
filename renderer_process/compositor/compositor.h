#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <unordered_map>

#include "base/geometry.h"
#include "base/unique_fd.h"
#include "base/weak_ptr.h"
#include "renderer_process/paint/paint_document.h"

namespace bulkhead::compositor {

// What the main thread hands over for one frame of one surface.
struct Commit {
  uint64_t surface_id = 0;   // The browser names it; a frame's id will do.
  uint64_t frame_token = 0;  // The browser's, if it is waiting for this frame. Otherwise 0.
  Rect viewport = {};        // The part of the document to show, in CSS pixels.
  paint::PaintedDocument document = {};
  float scale = 1;  // Pixels of the frame for one CSS pixel.
  bool shows_borders = false;
  // The last SurfaceState::scrolled that the document has had. What has been scrolled since is added to `viewport`.
  PointF scrolled = {};
};

// The layers that a commit has, one to a line, each with why it is one and the memory of its tiles.
std::string DumpLayers(const Commit& commit);

// What the compositor thread has to tell the main thread of a surface.
struct SurfaceState {
  bool is_shown = false;  // It is on a display, so the main thread should commit whenever the page changes.
  PointF scrolled = {};   // How far the compositor has scrolled the viewport since the surface began.
};

// The main thread's handle on the `compositor` thread, which serves all of a renderer's surfaces. No call waits, and
// no thread exists until there is something to draw.
class Compositor {
 public:
  Compositor();
  ~Compositor();

  SurfaceState StateOf(uint64_t surface_id) const;
  // It is told when a surface's state has changed.
  void SetObserver(std::function<void(uint64_t surface_id)> observer) { observer_ = std::move(observer); }

  // Takes a channel to the GPU process, in place of any earlier one, and submits each surface's last commit on it.
  // So a commit may come first, and nothing is rastered until there is somewhere to send it.
  void ConnectToGpu(UniqueFd channel);

  // Rasters the tiles that the viewport needs and submits a frame. A screenshot is a commit with a token.
  void Submit(Commit commit);

  // Gives back the surface's display list and tiles.
  void DestroySurface(uint64_t surface_id);

 private:
  class CompositorThread;
  CompositorThread& Started();

  std::unordered_map<uint64_t, SurfaceState> states_;
  std::function<void(uint64_t)> observer_;
  std::unique_ptr<CompositorThread> thread_;
  WeakPtrFactory<Compositor> weak_{this};
};

}  // namespace bulkhead::compositor
