#include "renderer_process/web/messaging/port_bridge.h"

#include "ipc/endpoint.h"
#include "ipc/payload.h"
#include "proto/renderer_renderer.pb.h"
#include "renderer_process/web/messaging/message.h"
#include "renderer_process/web/messaging/portable_message.h"

namespace bulkhead::web {
namespace {

// It owns itself, until all its ports have closed or the other process has gone.
class PortBridge {
 public:
  static void Start(std::vector<PortEnd> ports, UniqueFd socket, const TaskRunner& io) {
    io.Post([ports = std::move(ports), socket = std::move(socket)] mutable {
      const auto bridge = std::make_shared<PortBridge>(std::move(ports), std::move(socket));
      bridge->self_ = bridge;
      for (uint32_t index = 0; index < bridge->ports_.size(); ++index) bridge->WatchPort(index);
    });
  }

  PortBridge(std::vector<PortEnd> ports, UniqueFd socket)
      : ports_(std::move(ports)),
        endpoint_(
            std::move(socket), [this](Received received) { OnTraffic(received); },
            [this](ipc::CloseReason) { self_.reset(); }) {}

 private:
  using Received = ipc::Received<proto::PortTraffic>;

  void WatchPort(uint32_t index) {
    ports_[index].Watch([io = io_, weak = std::weak_ptr(self_), index] {
      io.Post([weak, index] {
        if (const std::shared_ptr<PortBridge> bridge = weak.lock()) bridge->Forward(index);
      });
    });
  }

  void Forward(uint32_t index) {
    if (!ports_[index]) return;
    std::optional<Message> message = ports_[index].Receive();
    if (!message) return ClosePort(index);
    PortableMessage portable = ToPortableMessage(*std::move(message), io_);
    proto::PortTraffic traffic;
    traffic.set_port(index);
    for (UniqueFd& region : ipc::WritePayload(portable.bytes, *traffic.mutable_message())) {
      portable.descriptors.push_back(std::move(region));
    }
    endpoint_.Send(traffic, std::move(portable.descriptors));
  }

  void ClosePort(uint32_t index) {
    if (!std::exchange(ports_[index], {})) return;
    proto::PortTraffic traffic;
    traffic.set_port(index);
    traffic.set_closed(true);
    endpoint_.Send(traffic);
  }

  void OnTraffic(Received& received) {
    const proto::PortTraffic& traffic = received.message;
    if (traffic.port() >= ports_.size()) return self_.reset();
    if (traffic.has_closed()) {
      ClosePort(traffic.port());
      if (++closed_by_peer_ == ports_.size()) self_.reset();
    } else if (const PortEnd& port = ports_[traffic.port()]) {
      std::string bytes = ipc::ReadPayload(traffic.message(), received.descriptors).value_or("");
      port.Send(FromPortableMessage({std::move(bytes), std::move(received.descriptors)}, io_));
    }
  }

  const TaskRunner io_ = MessageLoop::Current().Runner();
  std::shared_ptr<PortBridge> self_;
  std::vector<PortEnd> ports_;
  size_t closed_by_peer_ = 0;
  ipc::Endpoint<proto::PortTraffic, proto::PortTraffic> endpoint_;
};

}  // namespace

UniqueFd ExportPorts(std::vector<PortEnd> ports, const TaskRunner& io) {
  auto [ours, theirs] = ipc::CreateSocketPair();
  if (ours) PortBridge::Start(std::move(ports), std::move(ours), io);
  return std::move(theirs);
}

std::vector<PortEnd> ImportPorts(UniqueFd socket, size_t count, const TaskRunner& io) {
  std::vector<PortEnd> ports(count);
  std::vector<PortEnd> bridged(count);
  for (size_t index = 0; index < count; ++index) std::tie(ports[index], bridged[index]) = PortEnd::CreatePair();
  PortBridge::Start(std::move(bridged), std::move(socket), io);
  return ports;
}

}  // namespace bulkhead::web
