#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "ipc/channel.h"

// A channel's two directions each carry one protobuf type: an envelope whose `oneof` lists the messages.
namespace bulkhead::ipc {

template <typename Message>
struct Received {
  static std::optional<Received> Parse(std::optional<Packet> packet) {
    Received received;
    if (!packet || !received.message.ParseFromString(packet->bytes)) return std::nullopt;
    received.descriptors = std::move(packet->descriptors);
    received.request_id = packet->request_id;
    return received;
  }

  // Invalid if the peer sent too few.
  UniqueFd TakeDescriptor(size_t index = 0) {
    return index < descriptors.size() ? std::move(descriptors[index]) : UniqueFd();
  }

  Message message;
  Descriptors descriptors;
  RequestId request_id = RequestId::kNone;  // For Reply(), if the peer waits for one.
};

// The way to talk to the other end. It may be copied, used on any thread, and kept after the channel has closed.
template <typename Incoming, typename Outgoing>
class Peer {
 public:
  // `io_runner` belongs to a loop of PumpType::kIo. An Endpoint must be made from this peer, to receive.
  Peer(UniqueFd socket, TaskRunner io_runner)
      : channel_(std::make_shared<Channel>(std::move(socket), std::move(io_runner), Incoming::default_instance(),
                                           Outgoing::default_instance())) {}

  void Send(const Outgoing& message, Descriptors descriptors = {}) const {
    channel_->Send(message, std::move(descriptors));
  }
  void Reply(RequestId id, const Outgoing& message, Descriptors descriptors = {}) const {
    channel_->Reply(id, message, std::move(descriptors));
  }
  // The one blocking call, and only for renderers. It gives nothing if the channel closes first.
  std::optional<Received<Incoming>> Call(const Outgoing& message, Descriptors descriptors = {}) const {
    return Received<Incoming>::Parse(channel_->Call(message, std::move(descriptors)));
  }

 protected:
  std::shared_ptr<Channel> channel_;
};

// Owns a channel, and closes it when destroyed. Its callbacks run on the thread that made it, and may destroy it.
template <typename Incoming, typename Outgoing>
class Endpoint : public Peer<Incoming, Outgoing> {
 public:
  using MessageHandler = std::move_only_function<void(Received<Incoming>)>;
  using ClosedHandler = std::move_only_function<void(CloseReason)>;
  using ReplyHandler = std::move_only_function<void(std::optional<Received<Incoming>>)>;

  Endpoint(Peer<Incoming, Outgoing> peer, MessageHandler on_message, ClosedHandler on_closed)
      : Peer<Incoming, Outgoing>(std::move(peer)) {
    auto on_packet = [on_message = std::move(on_message)](Packet packet) mutable {
      std::optional<Received<Incoming>> received = Received<Incoming>::Parse(std::move(packet));
      if (received) on_message(std::move(*received));
      return received.has_value();
    };
    this->channel_->Listen({std::move(on_packet), std::move(on_closed)});
  }
  // For a thread whose own loop is of PumpType::kIo.
  Endpoint(UniqueFd socket, MessageHandler on_message, ClosedHandler on_closed)
      : Endpoint({std::move(socket), MessageLoop::Current().Runner()}, std::move(on_message), std::move(on_closed)) {}
  ~Endpoint() { this->channel_->StopListening(); }
  Endpoint(const Endpoint&) = delete;
  Endpoint& operator=(const Endpoint&) = delete;

  // While this endpoint lives a request always ends: with its reply, or with nothing when the peer has gone.
  void Request(const Outgoing& message, Descriptors descriptors, ReplyHandler on_reply) const {
    this->channel_->Request(message, std::move(descriptors),
                            [on_reply = std::move(on_reply)](std::optional<Packet> packet) mutable {
                              on_reply(Received<Incoming>::Parse(std::move(packet)));
                            });
  }
};

}  // namespace bulkhead::ipc
