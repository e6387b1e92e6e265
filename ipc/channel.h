#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "base/io_pump.h"
#include "base/message_loop.h"
#include "base/trace_event.h"
#include "ipc/socket_pair.h"

namespace google::protobuf {
class MessageLite;
}

namespace bulkhead::ipc {

// Anything larger travels in shared memory; see payload.h.
inline constexpr size_t kMaxMessageSize = size_t{16} << 20;

// Pairs a reply with its request.
enum class RequestId : uint32_t { kNone = 0 };

// One message, still serialized.
struct Packet {
  RequestId request_id = RequestId::kNone;
  bool is_reply = false;
  std::string bytes;
  Descriptors descriptors;
  trace::FlowId flow = trace::FlowId::kNone;
};

enum class CloseReason : uint8_t { kPeerClosed, kMalformedMessage };

// Length-prefixed messages over one end of a socket pair. Any thread sends, straight into the socket unless it is
// full; one I/O thread receives. Code uses it through the typed classes in endpoint.h.
class Channel : public std::enable_shared_from_this<Channel> {
 public:
  using ReplyHandler = std::move_only_function<void(std::optional<Packet>)>;

  // What a listener gets, on its own thread. `on_packet` returns false for one that it cannot parse.
  struct Listener {
    std::move_only_function<bool(Packet)> on_packet;
    std::move_only_function<void(CloseReason)> on_closed;
  };

  // The two envelopes are given for their types, which also tell whether either end is the browser.
  Channel(UniqueFd socket, TaskRunner io_runner, const google::protobuf::MessageLite& incoming,
          const google::protobuf::MessageLite& outgoing);

  // Starts to receive, for the current thread. Nothing is delivered once that thread has called StopListening().
  void Listen(Listener listener);
  void StopListening();

  // Messages arrive in the order of these calls. After the channel has closed they are dropped.
  void Send(const google::protobuf::MessageLite& message, Descriptors descriptors);
  void Reply(RequestId id, const google::protobuf::MessageLite& message, Descriptors descriptors);
  // `on_reply` runs on the listener's thread, in order with other messages. It gets nothing if the peer dies first.
  void Request(const google::protobuf::MessageLite& message, Descriptors descriptors, ReplyHandler on_reply);
  // Blocks until the reply comes or the channel closes. Not for the I/O thread, and never for the browser.
  std::optional<Packet> Call(const google::protobuf::MessageLite& message, Descriptors descriptors);

  // For a Recording, on a channel from the browser to a child.
  std::string_view ChildRole() const;
  void SendBuffer(UniqueFd buffer);

 private:
  struct PendingReply {
    ReplyHandler handler;
    bool on_io_thread;
  };

  void StartRequest(const google::protobuf::MessageLite& message, Descriptors descriptors, PendingReply reply);
  void Enqueue(Packet packet);
  void RecordReceipt(trace::Scope& scope, const Packet& packet) const;
  bool FlushLocked();
  void RunOn(const TaskRunner& runner, Task task);

  // On the I/O thread.
  FdWatcher* Watcher();
  void WatchWritable();
  void WatchReadable();
  void Read();
  bool SplitPackets();
  void Route(Packet packet);
  void Close(CloseReason reason);

  // On the listener's thread.
  void Deliver(Packet packet);

  const UniqueFd socket_;
  const TaskRunner io_runner_;
  const std::string_view incoming_type_;
  const std::string_view outgoing_type_;

  std::mutex mutex_;  // For the outgoing queue and the requests in it.
  std::deque<Packet> outgoing_;
  size_t front_bytes_sent_ = 0;
  std::map<RequestId, PendingReply> pending_replies_;
  uint32_t last_request_id_ = 0;
  std::atomic<bool> closed_ = false;

  std::unique_ptr<FdWatcher> watcher_;
  std::string incoming_;
  Descriptors incoming_descriptors_;
  // Reading pauses while the listener is far behind, so that a flood fills its sender's memory and not ours.
  std::atomic<size_t> undelivered_bytes_ = 0;

  TaskRunner listener_runner_;
  Listener listener_;
  bool listening_ = false;
  bool met_malformed_ = false;
};

}  // namespace bulkhead::ipc
