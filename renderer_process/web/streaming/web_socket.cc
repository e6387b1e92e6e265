#include "renderer_process/web/streaming/web_socket.h"

#include <set>

#include "base/url/site.h"
#include "renderer_process/web/fetch/blob.h"
#include "renderer_process/web/global_scope.h"
#include "renderer_process/web/messaging/message_event.h"

namespace bulkhead::web {
namespace {

constexpr uint16_t kNormalClosure = 1000;
constexpr uint16_t kNoStatusReceived = 1005;
constexpr uint16_t kAbnormalClosure = 1006;

// Absent if the bytes are not UTF-8.
std::optional<DomString> DecodeStrictly(std::string_view bytes) {
  DomString text = DomString::FromUtf8(bytes);
  return text.ToUtf8() == bytes ? std::optional(std::move(text)) : std::nullopt;
}

Url AsHttpUrl(Url url) {
  url.SetProtocol(url.Scheme() == "wss" ? "https" : "http");
  return url;
}

}  // namespace

DomResult<WebSocket*> WebSocket::Create(ScriptRealm& realm, const std::string& url,
                                        std::optional<Protocols> protocols) {
  GlobalScope& global = realm.Global();
  std::optional<Url> parsed = global.ParseUrl(url);
  if (parsed && parsed->IsHttp()) parsed->SetProtocol(parsed->Scheme() == "https" ? "wss" : "ws");
  if (!parsed || (parsed->Scheme() != "ws" && parsed->Scheme() != "wss") || parsed->Fragment())
    return Fail(DomError::kSyntax, "The URL '" + url + "' is invalid for a WebSocket.");
  if (IsDowngrade(global.GetUrl(), AsHttpUrl(*parsed)))
    return Fail(DomError::kSecurity, "An insecure WebSocket cannot be opened from a page loaded over HTTPS.");

  std::vector<std::string> names = std::move(protocols).value_or(Protocols()).names;
  std::set<std::string_view> seen;
  for (const std::string& name : names) {
    if (!IsHttpToken(name) || !seen.insert(name).second)
      return Fail(DomError::kSyntax, "The subprotocol '" + name + "' is invalid or repeated.");
  }
  auto* socket = Make<WebSocket>(realm, *std::move(parsed));
  if (!global.IsDetached()) socket->Connect(std::move(names));
  return socket;
}

WebSocket::WebSocket(ScriptRealm& realm, Url url) : realm_(&realm), url_(std::move(url)) {}

void WebSocket::Trace(Visitor* visitor) const {
  EventTarget::Trace(visitor);
  visitor->Trace(realm_);
}

void WebSocket::Connect(std::vector<std::string> protocols) {
  GlobalScope& global = realm_->Global();
  socket_ = global.Client()->Fetcher().OpenSocket({.url = AsHttpUrl(url_), .subprotocols = std::move(protocols)},
                                                  {.on_response = std::bind_front(&WebSocket::OnResponse, this),
                                                   .on_data = std::bind_front(&WebSocket::OnData, this),
                                                   .on_done = std::bind_front(&WebSocket::OnDone, this)});
  if (!socket_) return Abort("net::ERR_NOT_IMPLEMENTED");
  global.KeepAlive(*this, [this] {
    state_ = kClosed;
    socket_.reset();
  });
}

void WebSocket::SetBinaryType(const std::string& type) {
  if (type == "blob" || type == "arraybuffer") wants_blobs_ = type == "blob";
}

DomResult<void> WebSocket::Send(std::variant<Blob*, BufferSource, std::string> data) {
  if (state_ == kConnecting) return Fail(DomError::kInvalidState, "Still in CONNECTING state.");
  const bool is_text = std::holds_alternative<std::string>(data);
  std::string bytes = std::visit([](auto& item) { return ExtractedBody::From(std::move(item)).bytes; }, data);
  buffered_amount_ += bytes.size();
  if (state_ != kOpen) return {};
  unwritten_sizes_.push_back(bytes.size());
  socket_->Send(is_text ? WebSocketOpcode::kText : WebSocketOpcode::kBinary, std::move(bytes));
  return {};
}

DomResult<void> WebSocket::Close(std::optional<double> code, std::optional<std::string> reason) {
  if (code && *code != kNormalClosure && !(*code >= 3000 && *code <= 4999))
    return Fail(DomError::kInvalidAccess, "The code must be 1000, or between 3000 and 4999.");
  if (reason && reason->size() > kMaxWebSocketControlSize - 2)
    return Fail(DomError::kSyntax, "The reason must not be longer than 123 bytes.");
  if (state_ == kConnecting) Abort("it was closed before the connection was established");
  if (state_ != kOpen) return {};
  state_ = kClosing;
  std::string payload;
  if (code || !reason.value_or("").empty()) {
    const auto number = static_cast<uint16_t>(code.value_or(kNormalClosure));
    payload = std::string{static_cast<char>(number >> 8), static_cast<char>(number)} + reason.value_or("");
  }
  socket_->Send(WebSocketOpcode::kClose, std::move(payload));
  return {};
}

void WebSocket::OnResponse(const loader::Response& response) {
  state_ = kOpen;
  protocol_ = response.headers.Get("Sec-WebSocket-Protocol").value_or("");
  FireEvent("open"_name);
}

void WebSocket::OnData(std::string_view bytes) {
  input_ += bytes;
  std::string_view rest = input_;
  while (socket_) {
    const std::optional<WebSocketFrameHead> head = WebSocketFrameHead::Parse(rest);
    if (!head || rest.size() - head->size < head->payload_size) break;
    OnFrame(head->opcode, std::string(rest.substr(head->size, head->payload_size)));
    rest.remove_prefix(head->size + head->payload_size);
  }
  input_.erase(0, input_.size() - rest.size());
}

void WebSocket::OnFrame(WebSocketOpcode opcode, std::string payload) {
  if (opcode == WebSocketOpcode::kClose) return OnCloseFrame(payload);
  if (opcode == WebSocketOpcode::kWritten) {
    buffered_amount_ -= unwritten_sizes_.at(0);
    return unwritten_sizes_.pop_front();
  }
  if (state_ != kOpen) return;
  MessageEventInit init;
  init.origin = Origin::Of(url_).Serialize();
  if (opcode == WebSocketOpcode::kText) {
    const std::optional<DomString> text = DecodeStrictly(payload);
    if (!text) return Abort("a text message is not UTF-8");
    init.data = &realm_->NewValue(*text);
  } else {
    init.data = wants_blobs_ ? &realm_->NewValue(*Make<Blob>(std::move(payload), ""))
                             : &realm_->NewArrayBuffer(std::move(payload));
  }
  FireEvent(*Make<MessageEvent>("message"_name, init));
}

void WebSocket::OnCloseFrame(std::string_view payload) {
  state_ = kClosing;
  close_ = {{}, /*was_clean=*/true, kNoStatusReceived};
  if (payload.size() < 2) return;
  close_->code = static_cast<uint8_t>(payload[0]) << 8 | static_cast<uint8_t>(payload[1]);
  close_->reason = payload.substr(2);
  if (!DecodeStrictly(close_->reason)) Abort("the reason for closing is not UTF-8");
}

void WebSocket::Abort(std::string error) {
  state_ = kClosing;
  close_.reset();
  socket_.reset();
  realm_->Global().Tasks().Post(
      scheduler::TaskSource::kNetworking,
      [self = Persistent<WebSocket>(this), error = std::move(error)] { self->OnDone(std::unexpected(error)); });
}

// https://websockets.spec.whatwg.org/#closeWebSocket
void WebSocket::OnDone(const loader::FetchResult& result) {
  GlobalScope& global = realm_->Global();
  state_ = kClosed;
  socket_.reset();
  global.LetGo(*this);
  if (!result && !close_ && !global.IsDetached()) {
    global.Client()->AddConsoleMessage(ConsoleLevel::kError,
                                       "WebSocket connection to '" + Href() + "' failed: " + result.error());
    FireEvent("error"_name);
  }
  FireEvent(*Make<CloseEvent>("close"_name, close_.value_or(CloseEventInit{{}, false, kAbnormalClosure})));
}

}  // namespace bulkhead::web
