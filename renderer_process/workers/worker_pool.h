#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "base/thread.h"
#include "ipc/socket_pair.h"
#include "renderer_process/loader/async_http_thread.h"

namespace bulkhead::workers {

// The `worker-N` threads of one renderer. Any thread may use it, since workers start workers.
class WorkerPool {
 public:
  struct Slot {
    uint64_t id;
    TaskRunner runner;
  };

  explicit WorkerPool(loader::AsyncHttpThread& async_http) : async_http_(async_http) {}
  // Waits for the threads. Each must have been told to stop, or be owned by one that has.
  ~WorkerPool();

  loader::AsyncHttpThread& AsyncHttp() const { return async_http_; }

  // Absent if web::kMaxWorkers are in use.
  std::optional<Slot> StartThread();
  // Its owner has let go of a thread, which no longer counts.
  void DidAbandonThread();
  // The last thing that a thread does.
  void JoinSoon(uint64_t id);

  // Before any thread starts.
  void EnableInspection() { is_inspected_ = true; }
  bool IsInspected() const { return is_inspected_; }
  // `relay` may be called on any thread. Returns the id by which the browser names the worker.
  using CommandRelay = std::function<void(uint64_t call_id, std::string method, std::string params)>;
  uint64_t AddInspector(CommandRelay relay);
  void RemoveInspector(uint64_t id);
  void RouteCommand(const proto::WorkerInspection& message, const ipc::Descriptors& descriptors);

 private:
  struct Threads {
    std::unique_ptr<Thread> Take(std::optional<uint64_t> id);

    std::mutex mutex;
    std::map<uint64_t, std::unique_ptr<Thread>> by_id;
    uint64_t last_id = 0;
    size_t in_use = 0;
    std::map<uint64_t, CommandRelay> inspectors;
    uint64_t last_inspector_id = 0;
  };

  loader::AsyncHttpThread& async_http_;
  bool is_inspected_ = false;
  const std::shared_ptr<Threads> threads_ = std::make_shared<Threads>();
};

}  // namespace bulkhead::workers
