#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "base/http/headers.h"
#include "base/http/websocket_frame.h"
#include "base/url/url.h"
#include "proto/traffic.pb.h"

namespace bulkhead::network {

struct HttpRequest {
  Url url;
  std::string method;
  HttpHeaders headers;
  std::shared_ptr<const std::string> body;  // Null for none.
  bool ignores_certificate_errors = false;
  bool is_websocket = false;
  // Hears how much of the body has gone out. It must not destroy the transfer.
  std::function<void(uint64_t)> on_sent = {};
};

struct HttpResponseHead {
  int status = 0;
  std::string status_text;
  HttpHeaders headers;
};

// No call comes from inside the function that starts the transfer, and each may destroy it.
class TransferClient {
 public:
  virtual void OnHead(HttpResponseHead head) = 0;
  // The body, still compressed. Returning false refuses the bytes, which come again after Resume().
  virtual bool OnData(std::string_view bytes) = 0;
  // `error` is empty, or like "net::ERR_CONNECTION_REFUSED".
  virtual void OnEnd(std::string error) = 0;

 protected:
  ~TransferClient() = default;
};

// One request and its response, with no thought of redirects, cookies or origins. Destroying it cancels it.
class Transfer {
 public:
  virtual ~Transfer() = default;
  virtual void Resume() = 0;
  // Only a WebSocket takes messages.
  virtual void Send(WebSocketOpcode, std::string_view /*payload*/) {}
  // For DevTools. Only inside OnHead().
  virtual proto::Connection DescribeConnection() const { return {}; }
};

}  // namespace bulkhead::network
