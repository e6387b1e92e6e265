#pragma once

#include "proto/browser_renderer.pb.h"

namespace bulkhead::browser {

class FrameHost;

// Does what the frame's document asks, if it may. The answer's permission says whether it was done.
proto::DeviceAnswer AnswerDeviceRequest(FrameHost& frame, const proto::DeviceRequest& request);

}  // namespace bulkhead::browser
