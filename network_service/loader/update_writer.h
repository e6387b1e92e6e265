#pragma once

#include <optional>
#include <string_view>

#include "base/weak_ptr.h"
#include "ipc/byte_ring.h"
#include "ipc/endpoint.h"
#include "proto/renderer_network.pb.h"

namespace bulkhead::network {

using RendererPeer = ipc::Peer<proto::RendererToNetwork, proto::NetworkToRenderer>;

// Sends the progress of one document's fetches to its renderer. What happens to a fetch within one task becomes one
// message, and all but short bodies go through a ring in shared memory.
class UpdateWriter {
 public:
  explicit UpdateWriter(RendererPeer renderer) : renderer_(std::move(renderer)) {}

  void WriteSent(uint64_t fetch_id, uint64_t count) { UpdateFor(fetch_id).set_bytes_sent(count); }
  void WriteHead(uint64_t fetch_id, proto::ResponseHead head);
  void WriteBody(uint64_t fetch_id, std::string_view bytes);
  void WriteEncodedSize(uint64_t fetch_id, uint64_t size) { UpdateFor(fetch_id).set_encoded_size(size); }
  void WriteEnd(uint64_t fetch_id, std::string_view error);

  // The renderer is behind, and no body may be written.
  bool IsFull() const;
  // Returns false if the renderer claims more than it was sent.
  bool OnBytesTaken(size_t count);

 private:
  proto::FetchUpdate& UpdateFor(uint64_t fetch_id);
  bool EnsureRing();
  void Flush();

  RendererPeer renderer_;
  proto::NetworkToRenderer pending_;
  std::optional<ipc::ByteRing> ring_;
  size_t bytes_in_flight_ = 0;
  WeakPtrFactory<UpdateWriter> weak_factory_{this};
};

}  // namespace bulkhead::network
