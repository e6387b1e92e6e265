#include "browser_process/storage/indexed_db/client.h"

#include <utility>

#include "ipc/payload.h"

namespace bulkhead::browser::idb {

proto::DatabaseEvent& Client::Tell(uint64_t id) {
  // The renderer works on one batch while we make the next.
  constexpr size_t kBatchSize = 48 << 10;
  if (unsent_size_ >= kBatchSize) Flush();
  proto::DatabaseEvent& event = *unsent_.add_events();
  event.set_id(id);
  return event;
}

void Client::TellResult(uint64_t id, proto::DatabaseResult result) {
  proto::DatabaseEvent& event = Tell(id);
  unsent_size_ += result.ByteSizeLong() + sizeof event;
  *event.mutable_result() = std::move(result);
}

void Client::Flush() {
  if (unsent_.events().empty()) return;
  const std::string bytes = std::exchange(unsent_, {}).SerializeAsString();
  unsent_size_ = 0;
  if (IsGone()) return;
  bytes_in_flight += bytes.size();
  proto::DatabaseToRenderer message;
  ipc::Descriptors descriptors = ipc::WritePayload(bytes, *message.mutable_events());
  endpoint->Send(message, std::move(descriptors));
}

bool Client::IsFull() const {
  constexpr size_t kMaxBytesInFlight = 8 << 20;
  return !IsGone() && bytes_in_flight > kMaxBytesInFlight;
}

}  // namespace bulkhead::browser::idb
