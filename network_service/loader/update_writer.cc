#include "network_service/loader/update_writer.h"

#include "network_service/http/content_decoder.h"

namespace bulkhead::network {

void UpdateWriter::WriteHead(uint64_t fetch_id, proto::ResponseHead head) {
  *UpdateFor(fetch_id).mutable_head() = std::move(head);
}

void UpdateWriter::WriteBody(uint64_t fetch_id, std::string_view bytes) {
  // Most pages never need the ring, whose pages cost more to touch for the first time than a socket's copy does.
  constexpr size_t kMaxInlineSize = 64 * 1024;
  proto::FetchUpdate& update = UpdateFor(fetch_id);
  bytes_in_flight_ += bytes.size();
  const size_t inline_size = update.inline_bytes().size() + bytes.size();
  if ((update.ring_bytes() == 0 && inline_size <= (ring_ ? 4096 : kMaxInlineSize)) || !EnsureRing()) {
    update.mutable_inline_bytes()->append(bytes);
    return;
  }
  ring_->Write(bytes);
  update.set_ring_bytes(update.ring_bytes() + bytes.size());
  // The renderer empties one part of the ring while we fill the next.
  if (update.ring_bytes() >= ipc::ByteRing::kCapacity / 4) Flush();
}

void UpdateWriter::WriteEnd(uint64_t fetch_id, std::string_view error) {
  proto::FetchUpdate& update = UpdateFor(fetch_id);
  update.set_ended(true);
  update.set_error(error);
  Flush();
}

bool UpdateWriter::IsFull() const {
  return bytes_in_flight_ + 2 * ContentDecoder::kMaxPieceSize > ipc::ByteRing::kCapacity;
}

bool UpdateWriter::OnBytesTaken(size_t count) {
  if (count > bytes_in_flight_) return false;
  bytes_in_flight_ -= count;
  return true;
}

proto::FetchUpdate& UpdateWriter::UpdateFor(uint64_t fetch_id) {
  if (pending_.fetch_update().id() != fetch_id) {
    Flush();
    pending_.mutable_fetch_update()->set_id(fetch_id);
    MessageLoop::Current().Runner().Post(weak_factory_.Guard([this] { Flush(); }));
  }
  return *pending_.mutable_fetch_update();
}

bool UpdateWriter::EnsureRing() {
  if (ring_) return true;
  ring_ = ipc::ByteRing::CreateForWriting();
  if (!ring_) return false;
  proto::NetworkToRenderer message;
  message.mutable_add_body_ring();
  renderer_.Send(message, ipc::MakeDescriptors(ring_->TakeDescriptor()));
  return true;
}

void UpdateWriter::Flush() {
  if (pending_.has_fetch_update()) renderer_.Send(pending_);
  pending_.Clear();
}

}  // namespace bulkhead::network
