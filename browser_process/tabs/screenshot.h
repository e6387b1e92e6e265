#pragma once

#include <optional>

#include "base/geometry.h"
#include "browser_process/tabs/frame_host.h"
#include "proto/browser_gpu.pb.h"

namespace bulkhead::browser {

// By default, the viewport.
struct ScreenshotArea {
  std::optional<Rect> clip = {};  // In the document's coordinates.
  bool whole_page = false;
  float zoom = 1;  // On top of the device scale factor.
};

// An image file of a main frame, with the frames inside it from whichever renderers. A GPU process that dies meanwhile
// is replaced.
void CaptureScreenshot(FrameHost& frame, const ScreenshotArea& area, FrameHost::ResultCallback callback,
                       const proto::ImageFormat& format = {});

// The compositing layers that the area has, as text.
void DumpLayers(FrameHost& frame, const ScreenshotArea& area, FrameHost::ResultCallback callback);

}  // namespace bulkhead::browser
