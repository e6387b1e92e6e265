#pragma once

#include <functional>
#include <list>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "base/http/headers.h"
#include "base/unique_fd.h"

namespace bulkhead::testing {

struct ServerRequest {
  std::string Header(std::string_view name) const { return headers.Get(name).value_or("(none)"); }

  std::string method;
  std::string path;  // Without the query.
  HttpHeaders headers;
  std::string body;
};

// The bytes of a whole response. `headers` are lines without their CRLF.
std::string HttpReply(std::string_view body, const std::vector<std::string>& headers = {"Content-Type: text/html"},
                      int status = 200);

// An HTTP/1.1 server on loopback, with a thread for each connection. A route gives raw bytes, so they may be wrong on
// purpose. The connection stays open afterwards, unless they say "Connection: close".
class HttpServer {
 public:
  using Handler = std::function<std::string(const ServerRequest&)>;

  // A reply that closes the connection with no byte sent.
  static constexpr const char* kHangUp = "hang up";

  HttpServer();
  ~HttpServer();

  // After a reply with status 101, the connection echoes WebSocket frames.
  void Route(const std::string& path, Handler handler);
  void Route(const std::string& path, std::string reply) {
    Route(path, [reply = std::move(reply)](const ServerRequest&) { return reply; });
  }

  int Port() const { return port_; }
  // Browsers in tests take every *.test for loopback.
  std::string UrlOf(std::string_view path, std::string_view host = "a.test") const;
  std::vector<ServerRequest> RequestsFor(std::string_view path) const;

 private:
  void Serve(int socket);
  std::string Answer(const ServerRequest& request);

  UniqueFd listener_;
  int port_ = 0;
  mutable std::mutex mutex_;
  std::map<std::string, Handler> routes_;
  std::vector<ServerRequest> requests_;
  std::list<std::pair<UniqueFd, std::jthread>> connections_;
  std::jthread acceptor_;
};

}  // namespace bulkhead::testing
