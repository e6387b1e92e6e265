#pragma once

#include <deque>
#include <memory>
#include <string_view>
#include <variant>

#include "renderer_process/dom/events/event_target.h"
#include "renderer_process/loader/fetcher.h"
#include "renderer_process/web/fetch/body.h"
#include "renderer_process/web/script_realm.h"
#include "renderer_process/web/streaming/close_event.h"

namespace bulkhead::web {

// The protocol itself is the network service's. https://websockets.spec.whatwg.org/#the-websocket-interface
class WebSocket final : public dom::EventTarget {
 public:
  enum State : uint16_t { kConnecting, kOpen, kClosing, kClosed };
  struct Protocols {
    std::vector<std::string> names;
  };

  static DomResult<WebSocket*> Create(ScriptRealm& realm, const std::string& url, std::optional<Protocols> protocols);
  WebSocket(ScriptRealm& realm, Url url);

  std::string_view InterfaceName() const override { return "WebSocket"; }
  void Trace(Visitor* visitor) const override;

  std::string Href() const { return url_.Href(); }
  uint16_t ReadyState() const { return state_; }
  double BufferedAmount() const { return static_cast<double>(buffered_amount_); }
  std::string_view Extensions() const { return ""; }
  const std::string& Protocol() const { return protocol_; }
  std::string_view BinaryType() const { return wants_blobs_ ? "blob" : "arraybuffer"; }
  void SetBinaryType(const std::string& type);

  DomResult<void> Send(std::variant<Blob*, BufferSource, std::string> data);
  DomResult<void> Close(std::optional<double> code, std::optional<std::string> reason);

 private:
  void Connect(std::vector<std::string> protocols);
  void OnResponse(const loader::Response& response);
  void OnData(std::string_view bytes);
  void OnFrame(WebSocketOpcode opcode, std::string payload);
  void OnCloseFrame(std::string_view payload);
  void OnDone(const loader::FetchResult& result);
  // Drops the connection now, and says so in a later task.
  void Abort(std::string error);

  Member<ScriptRealm> realm_;
  Url url_;
  State state_ = kConnecting;
  bool wants_blobs_ = true;
  std::string protocol_;
  size_t buffered_amount_ = 0;
  std::deque<size_t> unwritten_sizes_;
  std::string input_;
  std::optional<CloseEventInit> close_;  // What the server has said.
  std::unique_ptr<loader::SocketHandle> socket_;
};

}  // namespace bulkhead::web
