#pragma once

#include "ipc/endpoint.h"
#include "proto/browser_renderer.pb.h"

namespace bulkhead::loader {

// How any of a renderer's threads talks to the browser. What the browser says arrives on the `event-trigger` thread.
using BrowserPeer = ipc::Peer<proto::BrowserToRenderer, proto::RendererToBrowser>;

}  // namespace bulkhead::loader
