#include "tests/support/http_server.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <optional>

#include "base/ascii.h"
#include "base/check.h"
#include "base/files.h"
#include "base/http/websocket_frame.h"

namespace bulkhead::testing {
namespace {

bool ReadMore(int socket, std::string& buffer) {
  std::array<char, 65536> bytes;
  const ssize_t count = read(socket, bytes.data(), bytes.size());
  if (count > 0) buffer.append(bytes.data(), count);
  return count > 0;
}

std::optional<ServerRequest> ReadRequest(int socket, std::string& buffer) {
  while (!buffer.contains("\r\n\r\n")) {
    if (!ReadMore(socket, buffer)) return std::nullopt;
  }
  const size_t head_size = buffer.find("\r\n\r\n") + 4;
  std::vector<std::string_view> lines = Split(std::string_view(buffer).substr(0, head_size - 4), '\n');
  std::vector<std::string_view> words = Split(lines[0], ' ');
  ServerRequest request = {.method = std::string(words[0]), .path = std::string(TakeUntil(words[1], "?"))};
  for (size_t i = 1; i < lines.size(); ++i) {
    const std::string_view name = TakeUntil(lines[i], ":");
    request.headers.Append(name, TrimAsciiWhitespace(lines[i].substr(1)));
  }
  const size_t body_size = std::stoul(request.headers.Get("Content-Length").value_or("0"));
  while (buffer.size() < head_size + body_size) {
    if (!ReadMore(socket, buffer)) return std::nullopt;
  }
  request.body = buffer.substr(head_size, body_size);
  buffer.erase(0, head_size + body_size);
  return request;
}

void EchoWebSocketFrames(int socket, std::string& buffer) {
  constexpr size_t kMaskSize = 4;
  while (true) {
    const std::optional<WebSocketFrameHead> head = WebSocketFrameHead::Parse(buffer);
    if (!head || buffer.size() < head->size + kMaskSize + head->payload_size) {
      if (!ReadMore(socket, buffer)) return;
      continue;
    }
    std::string payload = buffer.substr(head->size + kMaskSize, head->payload_size);
    for (size_t i = 0; i < payload.size(); ++i) payload[i] ^= buffer[head->size + i % kMaskSize];
    buffer.erase(0, head->size + kMaskSize + payload.size());
    if (!WriteAll(socket, EncodeWebSocketFrame(head->opcode, payload))) return;
  }
}

}  // namespace

std::string HttpReply(std::string_view body, const std::vector<std::string>& headers, int status) {
  std::string reply = "HTTP/1.1 " + std::to_string(status) + (status < 400 ? " Fine\r\n" : " Trouble\r\n");
  for (const std::string& header : headers) reply += header + "\r\n";
  return reply + "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + std::string(body);
}

HttpServer::HttpServer() : listener_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  std::signal(SIGPIPE, SIG_IGN);
  sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  CHECK(bind(listener_.Get(), reinterpret_cast<sockaddr*>(&address), size) == 0 && listen(listener_.Get(), 64) == 0);
  getsockname(listener_.Get(), reinterpret_cast<sockaddr*>(&address), &size);
  port_ = ntohs(address.sin_port);
  acceptor_ = std::jthread([this] {
    for (int fd = 0; (fd = accept4(listener_.Get(), nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) {
      connections_.emplace_back(UniqueFd(fd), std::jthread([this, fd] { Serve(fd); }));
    }
  });
}

HttpServer::~HttpServer() {
  shutdown(listener_.Get(), SHUT_RDWR);
  acceptor_.join();
  for (const auto& [socket, thread] : connections_) shutdown(socket.Get(), SHUT_RDWR);
  connections_.clear();
}

void HttpServer::Route(const std::string& path, Handler handler) {
  const std::lock_guard lock(mutex_);
  routes_[path] = std::move(handler);
}

std::string HttpServer::UrlOf(std::string_view path, std::string_view host) const {
  return "http://" + std::string(host) + ':' + std::to_string(port_) + std::string(path);
}

std::vector<ServerRequest> HttpServer::RequestsFor(std::string_view path) const {
  const std::lock_guard lock(mutex_);
  std::vector<ServerRequest> found = requests_;
  std::erase_if(found, [path](const ServerRequest& request) { return request.path != path; });
  return found;
}

void HttpServer::Serve(int socket) {
  for (std::string buffer; const std::optional<ServerRequest> request = ReadRequest(socket, buffer);) {
    const std::string reply = Answer(*request);
    if (reply == HttpServer::kHangUp || !WriteAll(socket, reply) || reply.substr(0, 1000).contains("Connection: close"))
      break;
    if (reply.starts_with("HTTP/1.1 101")) EchoWebSocketFrames(socket, buffer);
  }
  shutdown(socket, SHUT_RDWR);
}

std::string HttpServer::Answer(const ServerRequest& request) {
  std::unique_lock lock(mutex_);
  requests_.push_back(request);
  const Handler handler = routes_[request.path];
  lock.unlock();
  return handler ? handler(request) : HttpReply("No such page", {"Content-Type: text/plain"}, 404);
}

}  // namespace bulkhead::testing
