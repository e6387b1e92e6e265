#include "ipc/channel.h"

#include <google/protobuf/message_lite.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <future>

#include "base/check.h"
#include "ipc/message_summary.h"
#include "ipc/recording.h"

namespace bulkhead::ipc {
namespace {

enum class PacketKind : uint16_t { kMessage, kReply, kTraceBuffer };

// Precedes each message on the socket.
struct Header {
  uint32_t size;
  RequestId request_id;
  PacketKind kind;
  uint16_t descriptor_count;
  uint32_t padding;
  trace::FlowId flow;
};

constexpr std::string_view kFromBrowser = "BrowserTo";
constexpr size_t kMaxUndeliveredBytes = size_t{4} << 20;
constexpr size_t kBytesPerTask = 256;  // Roughly what waiting in a queue costs, however small the message.

std::string_view TypeOf(const google::protobuf::MessageLite& message) {
  const std::string_view name = message.GetTypeName();
  return name.substr(name.rfind('.') + 1);
}

std::vector<trace::Field> FieldsOf(const MessageSummary& summary) {
  std::vector<trace::Field> fields;
  fields.reserve(summary.fields.size());
  for (const auto& [key, value] : summary.fields) fields.emplace_back(key, value);
  return fields;
}

// The packet's bytes are ready for the socket, header included.
Packet Frame(const google::protobuf::MessageLite& message, Descriptors descriptors, RequestId id, PacketKind kind) {
  const size_t size = message.ByteSizeLong();
  const Header header = {.size = static_cast<uint32_t>(size),
                         .request_id = id,
                         .kind = kind,
                         .descriptor_count = static_cast<uint16_t>(descriptors.size()),
                         .flow = trace::IsRecording() ? trace::NewFlow() : trace::FlowId::kNone};
  Packet packet = {.descriptors = std::move(descriptors)};
  packet.bytes.resize_and_overwrite(sizeof header + size, [&](char* bytes, size_t) {
    std::memcpy(bytes, &header, sizeof header);
    std::ignore = message.SerializeWithCachedSizesToArray(reinterpret_cast<uint8_t*>(bytes + sizeof header));
    return sizeof header + size;
  });
  if (header.flow != trace::FlowId::kNone) {
    const MessageSummary summary = Summarize(TypeOf(message), std::string_view(packet.bytes).substr(sizeof header));
    trace::Record(trace::Phase::kInstant, "ipc", summary.name, FieldsOf(summary), header.flow);
  }
  return packet;
}

}  // namespace

Channel::Channel(UniqueFd socket, TaskRunner io_runner, const google::protobuf::MessageLite& incoming,
                 const google::protobuf::MessageLite& outgoing)
    : socket_(std::move(socket)),
      io_runner_(std::move(io_runner)),
      incoming_type_(TypeOf(incoming)),
      outgoing_type_(TypeOf(outgoing)) {}

void Channel::Listen(Listener listener) {
  listener_ = std::move(listener);
  listener_runner_ = MessageLoop::Current().Runner();
  listening_ = true;
  if (outgoing_type_.starts_with(kFromBrowser)) Recording::DidOpenChild(shared_from_this());
  // Posted even on the I/O thread, so that no callback can come from inside this call.
  io_runner_.Post([self = shared_from_this()] { self->WatchReadable(); });
}

void Channel::StopListening() {
  listening_ = false;
  RunOn(io_runner_, [this] { Close(CloseReason::kPeerClosed); });
}

void Channel::Send(const google::protobuf::MessageLite& message, Descriptors descriptors) {
  Enqueue(Frame(message, std::move(descriptors), RequestId::kNone, PacketKind::kMessage));
}

void Channel::Reply(RequestId id, const google::protobuf::MessageLite& message, Descriptors descriptors) {
  Enqueue(Frame(message, std::move(descriptors), id, PacketKind::kReply));
}

void Channel::Request(const google::protobuf::MessageLite& message, Descriptors descriptors, ReplyHandler on_reply) {
  StartRequest(message, std::move(descriptors), {std::move(on_reply), false});
}

std::optional<Packet> Channel::Call(const google::protobuf::MessageLite& message, Descriptors descriptors) {
  CHECK(!io_runner_.RunsTasksOnCurrentThread());
  std::promise<std::optional<Packet>> promise;
  std::future<std::optional<Packet>> reply = promise.get_future();
  auto wake = [promise = std::move(promise)](std::optional<Packet> packet) mutable {
    promise.set_value(std::move(packet));
  };
  StartRequest(message, std::move(descriptors), {std::move(wake), true});
  std::optional<Packet> packet = reply.get();
  if (trace::Scope received; packet) RecordReceipt(received, *packet);
  return packet;
}

std::string_view Channel::ChildRole() const { return outgoing_type_.substr(kFromBrowser.size()); }

void Channel::SendBuffer(UniqueFd buffer) {
  if (!buffer) return;
  const Header header = {.kind = PacketKind::kTraceBuffer, .descriptor_count = 1};
  Enqueue({.bytes = std::string(reinterpret_cast<const char*>(&header), sizeof header),
           .descriptors = MakeDescriptors(std::move(buffer))});
}

void Channel::RecordReceipt(trace::Scope& scope, const Packet& packet) const {
  if (!trace::IsRecording()) return;
  // The sender has described the message, unless it was not recording yet.
  if (packet.flow != trace::FlowId::kNone) return scope.Begin("ipc", incoming_type_, {}, packet.flow);
  const MessageSummary summary = Summarize(incoming_type_, packet.bytes);
  scope.Begin("ipc", summary.name, FieldsOf(summary));
}

void Channel::StartRequest(const google::protobuf::MessageLite& message, Descriptors descriptors, PendingReply reply) {
  std::unique_lock lock(mutex_);
  if (closed_) {
    lock.unlock();
    if (reply.on_io_thread) return reply.handler(std::nullopt);
    return listener_runner_.Post([self = shared_from_this(), handler = std::move(reply.handler)] mutable {
      if (self->listening_) handler(std::nullopt);
    });
  }
  if (++last_request_id_ == 0) ++last_request_id_;
  const RequestId id{last_request_id_};
  pending_replies_.emplace(id, std::move(reply));
  lock.unlock();
  Enqueue(Frame(message, std::move(descriptors), id, PacketKind::kMessage));
}

void Channel::Enqueue(Packet packet) {
  std::unique_lock lock(mutex_);
  if (closed_) return;
  outgoing_.push_back(std::move(packet));
  if (outgoing_.size() > 1 || FlushLocked()) return;
  lock.unlock();
  RunOn(io_runner_, [this] { WatchWritable(); });
}

// Returns false if the socket is full.
bool Channel::FlushLocked() {
  while (!outgoing_.empty()) {
    Packet& packet = outgoing_.front();
    const std::string_view rest = std::string_view(packet.bytes).substr(front_bytes_sent_);
    const ssize_t count = SendWithDescriptors(socket_.Get(), rest, packet.descriptors, MSG_DONTWAIT);
    if (count < 0 && errno == EAGAIN) return false;
    // After a failed write the stream has a gap. The reader closes the channel once it has drained what came in.
    if (count < 0) shutdown(socket_.Get(), SHUT_RDWR);
    packet.descriptors.clear();
    front_bytes_sent_ += count < 0 ? rest.size() : count;
    if (front_bytes_sent_ < packet.bytes.size()) continue;
    front_bytes_sent_ = 0;
    outgoing_.pop_front();
  }
  return true;
}

// The channel stays alive until `task` has run, so that may capture `this`.
void Channel::RunOn(const TaskRunner& runner, Task task) {
  const std::shared_ptr<Channel> self = shared_from_this();
  if (runner.RunsTasksOnCurrentThread()) return task();
  runner.Post([self, task = std::move(task)] mutable { task(); });
}

FdWatcher* Channel::Watcher() {
  if (!watcher_ && !closed_) watcher_ = std::make_unique<FdWatcher>(socket_.Get());
  return watcher_.get();
}

void Channel::WatchWritable() {
  if (!Watcher()) return;
  watcher_->OnWritable([self = shared_from_this()] {
    const std::lock_guard lock(self->mutex_);
    if (self->FlushLocked()) self->watcher_->OnWritable({});
  });
}

void Channel::WatchReadable() {
  if (Watcher()) watcher_->OnReadable([self = shared_from_this()] { self->Read(); });
}

void Channel::Read() {
  if (undelivered_bytes_ > kMaxUndeliveredBytes) return watcher_->OnReadable({});
  std::array<char, 64 * 1024> buffer;
  const ssize_t count = ReceiveWithDescriptors(socket_.Get(), buffer, incoming_descriptors_, MSG_DONTWAIT);
  if (count < 0 && errno == EAGAIN) return;
  if (count <= 0) return Close(CloseReason::kPeerClosed);
  incoming_.append(buffer.data(), count);
  if (!SplitPackets()) Close(CloseReason::kMalformedMessage);
}

// Returns false if the peer has broken the framing.
bool Channel::SplitPackets() {
  std::string_view rest = incoming_;
  for (Header header{}; rest.size() >= sizeof header && !closed_;) {
    std::memcpy(&header, rest.data(), sizeof header);
    if (header.size > kMaxMessageSize || header.descriptor_count > incoming_descriptors_.size()) return false;
    if (rest.size() < sizeof header + header.size) break;
    const auto descriptors_end = incoming_descriptors_.begin() + header.descriptor_count;
    Packet packet = {
        header.request_id, header.kind == PacketKind::kReply, std::string(rest.substr(sizeof header, header.size)),
        Descriptors(std::move_iterator(incoming_descriptors_.begin()), std::move_iterator(descriptors_end)),
        header.flow};
    incoming_descriptors_.erase(incoming_descriptors_.begin(), descriptors_end);
    rest.remove_prefix(sizeof header + header.size);
    if (header.kind != PacketKind::kTraceBuffer) {
      Route(std::move(packet));
      continue;
    }
    // Whoever gives a process its buffer learns what it does, so only the browser may.
    if (!incoming_type_.starts_with(kFromBrowser) || packet.descriptors.size() != 1) return false;
    Recording::Join(packet.descriptors[0]);
  }
  incoming_.erase(0, incoming_.size() - rest.size());
  if (incoming_.empty() && incoming_.capacity() > 128 * 1024) incoming_.shrink_to_fit();
  return incoming_descriptors_.size() <= kMaxDescriptorsPerMessage;
}

void Channel::Route(Packet packet) {
  if (packet.is_reply) {
    std::unique_lock lock(mutex_);
    auto reply = pending_replies_.extract(packet.request_id);
    lock.unlock();
    if (!reply) return Close(CloseReason::kMalformedMessage);
    if (reply.mapped().on_io_thread) return reply.mapped().handler(std::move(packet));
    return RunOn(listener_runner_, [this, reply = std::move(reply), packet = std::move(packet)] mutable {
      trace::Scope received;
      RecordReceipt(received, packet);
      if (listening_) reply.mapped().handler(std::move(packet));
    });
  }
  undelivered_bytes_ += packet.bytes.size() + kBytesPerTask;
  RunOn(listener_runner_, [this, packet = std::move(packet)] mutable { Deliver(std::move(packet)); });
}

void Channel::Deliver(Packet packet) {
  const size_t cost = packet.bytes.size() + kBytesPerTask;
  const size_t backlog = undelivered_bytes_.fetch_sub(cost);
  if (backlog > kMaxUndeliveredBytes && backlog - cost <= kMaxUndeliveredBytes) {
    RunOn(io_runner_, [this] { WatchReadable(); });
  }
  trace::Scope received;
  RecordReceipt(received, packet);
  if (!listening_ || met_malformed_ || listener_.on_packet(std::move(packet))) return;
  met_malformed_ = true;
  RunOn(io_runner_, [this] { Close(CloseReason::kMalformedMessage); });
}

void Channel::Close(CloseReason reason) {
  std::unique_lock lock(mutex_);
  if (closed_.exchange(true)) return;
  outgoing_.clear();
  std::map<RequestId, PendingReply> unanswered = std::move(pending_replies_);
  lock.unlock();
  watcher_.reset();
  shutdown(socket_.Get(), SHUT_RDWR);
  for (auto& [id, reply] : unanswered) {
    if (reply.on_io_thread) reply.handler(std::nullopt);
  }
  RunOn(listener_runner_, [this, reason, unanswered = std::move(unanswered)] mutable {
    for (auto& [id, reply] : unanswered) {
      if (listening_ && !reply.on_io_thread) reply.handler(std::nullopt);
    }
    if (listening_) listener_.on_closed(met_malformed_ ? CloseReason::kMalformedMessage : reason);
  });
}

}  // namespace bulkhead::ipc
