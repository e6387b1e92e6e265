#pragma once

#include <string>

#include "renderer_process/compositor/compositor.h"
#include "renderer_process/loader/async_http_thread.h"
#include "renderer_process/page/virtual_time_budget.h"
#include "renderer_process/workers/worker_pool.h"

namespace bulkhead::page {

// What all the frames of one renderer share.
struct RendererServices {
  const loader::BrowserPeer& Browser() const { return async_http.Browser(); }

  loader::AsyncHttpThread async_http;
  workers::WorkerPool workers{async_http};
  compositor::Compositor compositor = {};
  VirtualTimeBudget virtual_time = {};
  std::string user_agent = {};
};

}  // namespace bulkhead::page
