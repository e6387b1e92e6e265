#pragma once

#include <cstdint>
#include <memory>

#include "base/geometry.h"
#include "base/unique_fd.h"
#include "renderer_process/paint/paint_document.h"

namespace bulkhead::compositor {

// What the main thread hands over for one frame of one surface.
struct Commit {
  uint64_t surface_id = 0;   // The browser names it; a frame's id will do.
  uint64_t frame_token = 0;  // The browser's, if it is waiting for this frame. Otherwise 0.
  Rect viewport;             // The part of the document to show, which is also the frame's size.
  paint::PaintedDocument document;
};

// The main thread's handle on the `compositor` thread, which serves all of a renderer's surfaces. No call waits, and
// no thread exists until the first one.
class Compositor {
 public:
  Compositor();
  ~Compositor();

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

  std::unique_ptr<CompositorThread> thread_;
};

}  // namespace bulkhead::compositor
