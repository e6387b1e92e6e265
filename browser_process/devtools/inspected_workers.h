#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "browser_process/devtools/inspected_worker.h"
#include "browser_process/workers/worker_observer.h"

namespace bulkhead::browser::devtools {

// Makes and ends the targets of workers, as their renderers tell of them.
class InspectedWorkers final : public WorkerObserver {
 public:
  explicit InspectedWorkers(Server& server) : server_(server) {}

  std::vector<Target> Targets();

 private:
  using Table = std::map<uint64_t, InspectedWorker>;

  void OnWorkerMessage(RendererHost& renderer, const proto::WorkerInspection& message,
                       const ipc::Descriptors& descriptors) override;
  void OnRendererGone(RendererId renderer) override;
  void Add(Table& workers, RendererHost& renderer, const proto::WorkerInspection& start);

  Server& server_;
  std::map<RendererId, Table> by_renderer_;
};

}  // namespace bulkhead::browser::devtools
