#pragma once

#include "browser_process/process_model/bad_message.h"
#include "ipc/socket_pair.h"
#include "proto/browser_renderer.pb.h"

namespace bulkhead::browser {

class Browser;
class RendererHost;

// Carries a postMessage() to a frame in another renderer. The contents are never read here. The sender may be a
// document that is being unloaded, so what it says of itself is checked against all that its renderer has been given.
Verdict RouteWindowMessage(Browser& browser, const RendererHost& sender, proto::WindowMessage message,
                           ipc::Descriptors descriptors);

}  // namespace bulkhead::browser
