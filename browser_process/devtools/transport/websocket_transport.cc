#include <netinet/in.h>
#include <sys/socket.h>

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <chrono>
#include <cstring>

#include "base/asio_context.h"
#include "base/message_loop.h"
#include "base/url/host.h"
#include "base/url/url.h"
#include "browser_process/devtools/transport/queued_link.h"

namespace bulkhead::browser::devtools {
namespace {

namespace http = boost::beast::http;
using boost::asio::ip::tcp;
using ErrorCode = boost::system::error_code;

// Whoever can connect controls the browser, so no web page may. A page's requests carry an Origin, or else, if it has
// pointed its own name at this machine, that name as their Host.
bool MayComeFromAPage(const http::request<http::empty_body>& request) {
  const std::optional<Url> host = Url::Parse("http://" + std::string(request[http::field::host]));
  return request.contains(http::field::origin) || !host ||
         (host->Hostname() != "localhost" && !IsIpAddress(host->Hostname()));
}

// One TCP connection: a single HTTP request, which may turn it into a WebSocket.
class SocketLink final : public QueuedLink {
 public:
  SocketLink(tcp::socket socket, DelegateHandle delegate)
      : QueuedLink(std::move(delegate)), stream_(std::move(socket)) {}

  void Start() {
    http::async_read(stream_.next_layer(), buffer_, request_,
                     [this, self = shared_from_this()](const ErrorCode& error, size_t) {
                       if (!error) OnRequest();
                     });
  }

 private:
  void OnRequest() {
    if (MayComeFromAPage(request_)) {
      return Respond(http::status::forbidden,
                     "The Host must be an IP address or localhost, and there must be no Origin.");
    }
    delegate_.Post([this, self = shared_from_this(), path = std::string(request_.target()),
                    is_put = request_.method() == http::verb::put,
                    is_upgrade = boost::beast::websocket::is_upgrade(request_)](TransportDelegate& delegate) {
      if (is_upgrade && delegate.OnConnect(self, path)) return io_runner_.Post([this, self] { Upgrade(); });
      io_runner_.Post([this, self, json = is_upgrade ? std::nullopt : delegate.OnHttpRequest(path, is_put)] {
        json ? Respond(http::status::ok, *json) : Respond(http::status::not_found, "There is nothing at this path.");
      });
    });
  }

  void Respond(http::status status, const std::string& body) {
    response_ = {status, request_.version(), body};
    response_.set(http::field::content_type,
                  status == http::status::ok ? "application/json; charset=UTF-8" : "text/plain");
    response_.keep_alive(false);
    response_.prepare_payload();
    http::async_write(stream_.next_layer(), response_, [self = shared_from_this()](const ErrorCode&, size_t) {});
  }

  void Upgrade() {
    stream_.read_message_max(kMaxClientMessageSize);
    stream_.auto_fragment(false);
    stream_.async_accept(request_, [this, self = shared_from_this()](const ErrorCode& error) {
      if (error) return DidEnd();
      DidOpen();
      Read();
    });
  }

  void Read() {
    buffer_.clear();
    stream_.async_read(buffer_, [this, self = shared_from_this()](const ErrorCode& error, size_t) {
      if (error) return DidEnd();
      DidReceive(boost::beast::buffers_to_string(buffer_.data()));
      Read();
    });
  }
  void Write(std::string& message) override { stream_.async_write(boost::asio::buffer(message), WhenWritten()); }
  void Shut() override { shutdown(stream_.next_layer().native_handle(), SHUT_RDWR); }

  boost::beast::websocket::stream<tcp::socket, /*deflateSupported=*/false> stream_;
  boost::beast::flat_buffer buffer_;
  http::request<http::empty_body> request_;
  http::response<http::string_body> response_;
};

void AcceptClients(const std::shared_ptr<tcp::acceptor>& acceptor, const DelegateHandle& delegate) {
  acceptor->async_accept([acceptor, delegate](ErrorCode error, tcp::socket socket) {
    if (error) {
      // With no descriptor left the client stays in the queue, and to ask again at once would spin.
      constexpr std::chrono::milliseconds kPause{100};
      return MessageLoop::Current().Runner().PostDelayed(kPause,
                                                         [acceptor, delegate] { AcceptClients(acceptor, delegate); });
    }
    std::ignore = socket.set_option(tcp::no_delay(true), error);
    std::make_shared<SocketLink>(std::move(socket), delegate)->Start();
    AcceptClients(acceptor, delegate);
  });
}

}  // namespace

std::expected<uint16_t, std::string> ListenOnPort(uint16_t port, const TaskRunner& io_runner, DelegateHandle delegate) {
  // Bound here rather than by Asio, since the caller needs the port or the error at once.
  UniqueFd listener(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const int reuse = 1;
  setsockopt(listener.Get(), SOL_SOCKET, SO_REUSEADDR, &reuse, sizeof reuse);
  sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  auto* name = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  if (bind(listener.Get(), name, size) != 0 || listen(listener.Get(), SOMAXCONN) != 0 ||
      getsockname(listener.Get(), name, &size) != 0) {
    return std::unexpected(std::strerror(errno));
  }
  io_runner.Post([listener = std::move(listener), delegate = std::move(delegate)] mutable {
    AcceptClients(std::make_shared<tcp::acceptor>(CurrentAsioContext(), tcp::v4(), listener.Release()), delegate);
  });
  return ntohs(address.sin_port);
}

}  // namespace bulkhead::browser::devtools
