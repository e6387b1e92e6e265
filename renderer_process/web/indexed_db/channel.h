#pragma once

#include <functional>
#include <memory>

#include "base/weak_ptr.h"
#include "ipc/endpoint.h"
#include "proto/renderer_database.pb.h"
#include "renderer_process/scheduler/event_loop.h"

namespace bulkhead::web::idb {

// One global's line to the `db` thread. Commands leave in batches, and each event that comes back gets a task.
class Channel {
 public:
  Channel(UniqueFd socket, TaskRunner io, std::function<void(proto::DatabaseEvent&)> on_event);
  // What has been asked for still goes out, since it may end with a commit.
  ~Channel() { Flush(); }

  void Send(proto::DatabaseCommand command, size_t size);

 private:
  void Flush();
  void OnMessage(const ipc::Received<proto::DatabaseToRenderer>& received);
  void DidTake(size_t size);

  std::function<void(proto::DatabaseEvent&)> on_event_;
  proto::DatabaseCommands unsent_;
  size_t unsent_size_ = 0;
  size_t bytes_taken_ = 0;
  bool is_flush_due_ = false;
  scheduler::TaskGroup tasks_;
  ipc::Endpoint<proto::DatabaseToRenderer, proto::RendererToDatabase> endpoint_;
  WeakPtrFactory<Channel> weak_factory_{this};
};

}  // namespace bulkhead::web::idb
