// libuv's TCP handles. The library names one by a number, and gets all that happens to it through one callback.

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <tuple>

#include "renderer_process/node/host.h"

namespace bulkhead::node {
namespace {

struct Socket {
  uv_stream_t* Stream() { return reinterpret_cast<uv_stream_t*>(&tcp); }
  uv_handle_t* Handle() { return reinterpret_cast<uv_handle_t*>(&tcp); }

  uv_tcp_t tcp;
  int id;
  LoopCallback on_event;
};

struct SocketWrite {
  uv_write_t request;
  std::string bytes;
};

std::map<int, Socket> sockets;
int last_socket_id = 0;

Socket& SocketOf(Value id) { return sockets.at(Integer(id)); }

void Tell(void* socket, std::string_view event, ssize_t status, std::string_view bytes = {}) {
  const v8::HandleScope handles(Isolate());
  static_cast<Socket*>(socket)->on_event({Text(event), Number(static_cast<double>(status)), NewBytes(bytes)});
}

// Arguments 1 and 2 are an IP address and a port.
int ReadAddress(const CallInfo& info, sockaddr_storage& address) {
  const std::string host = Utf8(info[1]);
  return host.contains(':') ? uv_ip6_addr(host.c_str(), Integer(info[2]), reinterpret_cast<sockaddr_in6*>(&address))
                            : uv_ip4_addr(host.c_str(), Integer(info[2]), reinterpret_cast<sockaddr_in*>(&address));
}

void OpenSocket(const CallInfo& info) {
  Socket& socket = sockets[++last_socket_id];
  uv_tcp_init(uv_default_loop(), &socket.tcp);
  socket.tcp.data = &socket;
  socket.id = last_socket_id;
  socket.on_event = LoopCallback(info[0]);
  info.GetReturnValue().Set(socket.id);
}

void Listen(const CallInfo& info) {
  constexpr int kBacklog = 511;
  Socket& socket = SocketOf(info[0]);
  sockaddr_storage address = {};
  int status = ReadAddress(info, address);
  if (status == 0) status = uv_tcp_bind(&socket.tcp, reinterpret_cast<sockaddr*>(&address), 0);
  if (status == 0) {
    status = uv_listen(socket.Stream(), kBacklog,
                       [](uv_stream_t* server, int result) { Tell(server->data, "connection", result); });
  }
  info.GetReturnValue().Set(status);
}

void Connect(const CallInfo& info) {
  sockaddr_storage address = {};
  int status = ReadAddress(info, address);
  if (status == 0) {
    auto* request = new uv_connect_t;
    status = uv_tcp_connect(request, &SocketOf(info[0]).tcp, reinterpret_cast<sockaddr*>(&address),
                            [](uv_connect_t* done, int result) {
                              Tell(std::unique_ptr<uv_connect_t>(done)->handle->data, "connect", result);
                            });
    if (status < 0) delete request;
  }
  info.GetReturnValue().Set(status);
}

void StartReading(const CallInfo& info) {
  static std::array<char, 64 * 1024> room;
  uv_read_start(
      SocketOf(info[0]).Stream(),
      [](uv_handle_t*, size_t, uv_buf_t* buffer) { *buffer = uv_buf_init(room.data(), room.size()); },
      [](uv_stream_t* stream, ssize_t count, const uv_buf_t*) {
        if (count > 0) Tell(stream->data, "data", 0, {room.data(), static_cast<size_t>(count)});
        if (count < 0) Tell(stream->data, count == UV_EOF ? "end" : "data", count == UV_EOF ? 0 : count);
      });
}

// Gives 0 if all was written at once, and 1 if a "write" event will follow.
void WriteToSocket(const CallInfo& info) {
  uv_stream_t* stream = SocketOf(info[0]).Stream();
  auto write = std::make_unique<SocketWrite>(uv_write_t{}, BytesOf(info[1]));
  uv_buf_t rest = uv_buf_init(write->bytes.data(), write->bytes.size());
  const int sent = uv_try_write(stream, &rest, 1);
  if (sent == static_cast<int>(rest.len) || (sent < 0 && sent != UV_EAGAIN))
    return info.GetReturnValue().Set(std::min(sent, 0));
  rest = uv_buf_init(rest.base + std::max(sent, 0), rest.len - std::max(sent, 0));
  write->request.data = write.get();
  const int status = uv_write(&write->request, stream, &rest, 1, [](uv_write_t* request, int result) {
    const std::unique_ptr<SocketWrite> done(static_cast<SocketWrite*>(request->data));
    Tell(request->handle->data, "write", result);
  });
  if (status == 0) std::ignore = write.release();
  info.GetReturnValue().Set(status < 0 ? status : 1);
}

void ShutDown(const CallInfo& info) {
  auto* request = new uv_shutdown_t;
  const int status = uv_shutdown(request, SocketOf(info[0]).Stream(), [](uv_shutdown_t* done, int result) {
    Tell(std::unique_ptr<uv_shutdown_t>(done)->handle->data, "shutdown", result);
  });
  if (status < 0) delete request;
  info.GetReturnValue().Set(status);
}

void CloseSocket(const CallInfo& info) {
  uv_close(SocketOf(info[0]).Handle(), [](uv_handle_t* handle) {
    Tell(handle->data, "close", 0);
    const int id = static_cast<Socket*>(handle->data)->id;
    sockets.erase(id);
  });
}

void DescribeAddress(const CallInfo& info) {
  sockaddr_storage storage = {};
  auto* address = reinterpret_cast<sockaddr*>(&storage);
  int length = sizeof storage;
  std::array<char, INET6_ADDRSTRLEN> name{};
  const auto get = info[1]->IsTrue() ? uv_tcp_getpeername : uv_tcp_getsockname;
  if (get(&SocketOf(info[0]).tcp, address, &length) < 0 || uv_ip_name(address, name.data(), name.size()) < 0) return;
  const Binding result;
  result.Set("address", Text(name.data()));
  result.Set("family", Text(storage.ss_family == AF_INET ? "IPv4" : "IPv6"));
  result.Set("port", Number(ntohs(reinterpret_cast<sockaddr_in*>(address)->sin_port)));
  info.GetReturnValue().Set(result.Object());
}

}  // namespace

void AddTcp(const Binding& binding) {
  binding.Add("tcpOpen", OpenSocket);
  binding.Add("tcpListen", Listen);
  binding.Add("tcpConnect", Connect);
  binding.Add("tcpRead", StartReading);
  binding.Add("tcpWrite", WriteToSocket);
  binding.Add("tcpShutDown", ShutDown);
  binding.Add("tcpClose", CloseSocket);
  binding.Add("tcpAddress", DescribeAddress);
  binding.Add("tcpAccept",
              [](const CallInfo& info) { uv_accept(SocketOf(info[0]).Stream(), SocketOf(info[1]).Stream()); });
  binding.Add("tcpRef",
              [](const CallInfo& info) { (info[1]->IsTrue() ? uv_ref : uv_unref)(SocketOf(info[0]).Handle()); });
}

}  // namespace bulkhead::node
