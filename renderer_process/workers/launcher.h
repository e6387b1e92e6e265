#pragma once

#include <cstdint>
#include <string>

#include "base/url/url.h"
#include "renderer_process/web/workers/worker_launcher.h"
#include "renderer_process/workers/worker_pool.h"

namespace bulkhead::workers {

// Starts the workers of one document, or of one worker. They all fetch in the name of that document, which is the one
// that the browser knows.
class Launcher final : public web::WorkerLauncher {
 public:
  struct Document {
    uint32_t id = 0;
    Url url;
    std::string user_agent;
    std::string storage_key;
  };

  Launcher(WorkerPool& pool, Document document) : pool_(pool), document_(std::move(document)) {}

  std::unique_ptr<web::WorkerThread> Start(web::WorkerSetup setup) override;
  std::unique_ptr<web::SharedWorkerLease> ConnectToSharedWorker(web::SharedWorkerRequest request) override;

 private:
  WorkerPool& pool_;
  const Document document_;
};

}  // namespace bulkhead::workers
