#include "browser_process/devtools/inspected_workers.h"

#include "browser_process/devtools/server.h"
#include "browser_process/tabs/frame_host.h"

namespace bulkhead::browser::devtools {
namespace {

// A renderer runs 512 at once, and may have as many again that are ending.
constexpr size_t kMaxPerRenderer = 1024;

}  // namespace

std::vector<Target> InspectedWorkers::Targets() {
  std::vector<Target> targets;
  for (auto& [renderer, workers] : by_renderer_) {
    for (auto& [number, worker] : workers) targets.push_back(worker.AsTarget());
  }
  return targets;
}

void InspectedWorkers::OnWorkerMessage(RendererHost& renderer, const proto::WorkerInspection& message,
                                       const ipc::Descriptors& descriptors) {
  Table& workers = by_renderer_[renderer.Id()];
  const auto found = workers.find(message.worker_id());
  if (found == workers.end()) {
    if (message.has_started() && workers.size() < kMaxPerRenderer) Add(workers, renderer, message);
  } else if (message.has_ended()) {
    server_.OnWorkerGoing(found->second);
    workers.erase(found);
  } else {
    found->second.OnMessage(message, descriptors);
  }
}

void InspectedWorkers::Add(Table& workers, RendererHost& renderer, const proto::WorkerInspection& start) {
  const FrameHost* frame = renderer.FindFrameByDocument(start.started().document_id());
  if (!frame && !renderer.GetSharedWorker()) return;
  const ContextId context = frame ? frame->Context() : renderer.GetSharedWorker()->context;
  server_.OnWorkerAdded(workers.try_emplace(start.worker_id(), renderer, start, context).first->second);
}

void InspectedWorkers::OnRendererGone(RendererId renderer) {
  const auto gone = by_renderer_.extract(renderer);
  if (!gone) return;
  for (auto& [number, worker] : gone.mapped()) server_.OnWorkerGoing(worker);
}

}  // namespace bulkhead::browser::devtools
