#pragma once

#include "base/ids.h"
#include "ipc/socket_pair.h"
#include "proto/browser_renderer.pb.h"

namespace bulkhead::browser {

class RendererHost;

// Renderers tell of their workers only if the browser has one of these when they start.
class WorkerObserver {
 public:
  virtual void OnWorkerMessage(RendererHost& renderer, const proto::WorkerInspection& message,
                               const ipc::Descriptors& descriptors) = 0;
  virtual void OnRendererGone(RendererId renderer) = 0;

 protected:
  ~WorkerObserver() = default;
};

}  // namespace bulkhead::browser
