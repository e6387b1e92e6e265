#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "ipc/endpoint.h"
#include "proto/renderer_database.pb.h"

namespace bulkhead::browser::idb {

// The channel to one global. What it has committed to outlives it, so it may be talked to after it has gone.
struct Client {
  // The event goes out with the next Flush().
  proto::DatabaseEvent& Tell(uint64_t id);
  void TellResult(uint64_t id, proto::DatabaseResult result);
  void Flush();
  bool IsGone() const { return !endpoint; }
  // Its renderer is behind, so its transactions wait.
  bool IsFull() const;

  std::optional<ipc::Endpoint<proto::RendererToDatabase, proto::DatabaseToRenderer>> endpoint;
  // The name of the database, for each of its requests to open and each of its connections.
  std::map<uint64_t, std::string> databases;
  uint64_t last_open_id = 0;
  size_t bytes_in_flight = 0;
  size_t bytes_queued = 0;  // Of its operations.

 private:
  proto::DatabaseEvents unsent_;
  size_t unsent_size_ = 0;
};

}  // namespace bulkhead::browser::idb
