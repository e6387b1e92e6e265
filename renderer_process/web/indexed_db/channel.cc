#include "renderer_process/web/indexed_db/channel.h"

#include <utility>

#include "base/check.h"
#include "ipc/payload.h"

namespace bulkhead::web::idb {

Channel::Channel(UniqueFd socket, TaskRunner io, std::function<void(proto::DatabaseEvent&)> on_event)
    : on_event_(std::move(on_event)),
      endpoint_({std::move(socket), std::move(io)}, std::bind_front(&Channel::OnMessage, this),
                [](ipc::CloseReason) {}) {}

void Channel::Send(proto::DatabaseCommand command, size_t size) {
  // The browser works on one batch while script makes the next.
  constexpr size_t kBatchSize = 48 << 10;
  unsent_size_ += size + sizeof command;
  *unsent_.add_commands() = std::move(command);
  if (unsent_size_ >= kBatchSize) return Flush();
  if (std::exchange(is_flush_due_, true)) return;
  MessageLoop::Current().Runner().Post(weak_factory_.Guard([this] {
    is_flush_due_ = false;
    Flush();
  }));
}

void Channel::Flush() {
  if (unsent_.commands().empty()) return;
  proto::RendererToDatabase message;
  ipc::Descriptors descriptors =
      ipc::WritePayload(std::exchange(unsent_, {}).SerializeAsString(), *message.mutable_commands());
  unsent_size_ = 0;
  endpoint_.Send(message, std::move(descriptors));
}

void Channel::OnMessage(const ipc::Received<proto::DatabaseToRenderer>& received) {
  const std::optional<std::string> bytes = ipc::ReadPayload(received.message.events(), received.descriptors);
  const auto batch = std::make_shared<proto::DatabaseEvents>();
  CHECK(bytes && batch->ParseFromString(*bytes));
  for (int index = 0; index < batch->events_size(); ++index) {
    tasks_.Post(scheduler::TaskSource::kDomManipulation, [this, batch, index, size = index ? 0 : bytes->size()] {
      DidTake(size);
      // A listener may remove the frame, and with it this channel.
      std::function<void(proto::DatabaseEvent&)>{on_event_}(*batch->mutable_events(index));
    });
  }
}

void Channel::DidTake(size_t size) {
  constexpr size_t kReceiptSize = 1 << 20;
  bytes_taken_ += size;
  if (bytes_taken_ < kReceiptSize) return;
  proto::RendererToDatabase message;
  message.set_bytes_taken(std::exchange(bytes_taken_, 0));
  endpoint_.Send(message);
}

}  // namespace bulkhead::web::idb
