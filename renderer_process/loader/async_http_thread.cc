#include "renderer_process/loader/async_http_thread.h"

#include "renderer_process/loader/document_connection.h"

namespace bulkhead::loader {

void AsyncHttpThread::InterruptBlockingFetches() {
  Runner().Post([this] {
    for (DocumentConnection* connection : connections_) connection->AbortBlockingFetches();
  });
}

}  // namespace bulkhead::loader
