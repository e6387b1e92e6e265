#pragma once

#include <cstdint>
#include <string>

#include "ipc/socket_pair.h"
#include "proto/browser_renderer.pb.h"
#include "renderer_process/inspector/agent.h"
#include "renderer_process/web/workers/worker_global_scope.h"
#include "renderer_process/workers/worker_pool.h"

namespace bulkhead::workers {

// Makes a worker a DevTools target for as long as it lives, on the worker's thread.
class WorkerInspector {
 public:
  WorkerInspector(WorkerPool& pool, uint32_t document_id, web::WorkerGlobalScope& global);
  ~WorkerInspector();

  void DidRunScript() const;

 private:
  proto::RendererToBrowser NewMessage() const;
  void OnCommand(uint64_t call_id, const std::string& method, const std::string& params);
  void OnEvent(std::string_view method, const std::string& params) const;

  WorkerPool& pool_;
  inspector::Agent agent_;
  uint64_t id_ = 0;
  WeakPtrFactory<WorkerInspector> weak_factory_{this};
};

}  // namespace bulkhead::workers
