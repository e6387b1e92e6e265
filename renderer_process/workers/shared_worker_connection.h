#pragma once

#include <cstdint>
#include <memory>

#include "renderer_process/loader/async_http_thread.h"
#include "renderer_process/web/workers/worker_launcher.h"

namespace bulkhead::workers {

// Asks the browser to join a document's port to a shared worker.
std::unique_ptr<web::SharedWorkerLease> OpenSharedWorkerConnection(loader::AsyncHttpThread& io, uint32_t document_id,
                                                                   web::SharedWorkerRequest request);

}  // namespace bulkhead::workers
