#include "network_service/websocket/websocket_transfer.h"

#include <openssl/rand.h>

#include <deque>

#include "base/check.h"
#include "base/message_loop.h"
#include "network_service/http/connection_pool.h"
#include "network_service/http/curl_exchange.h"
#include "network_service/websocket/handshake.h"

namespace bulkhead::network {
namespace {

using Opcode = WebSocketOpcode;

constexpr size_t kMaxHandshakeSize = 256 << 10;
constexpr size_t kMaxMessageSize = 128 << 20;
constexpr size_t kMaxUnwrittenBytes = 256 << 20;
constexpr std::chrono::seconds kClosingTimeout{20};
constexpr const char* kProtocolError = "net::ERR_WS_PROTOCOL_ERROR";

// Everything happens in Step(), which runs in a task of its own and ends by telling the client, who may destroy this.
class WebSocketTransfer final : public Transfer, private TransferClient {
 public:
  WebSocketTransfer(HttpRequest request, const Route& route, TransferClient& client)
      : request_(std::move(request)),
        client_(client),
        exchange_(std::make_shared<CurlExchange>(request_, route, static_cast<TransferClient&>(*this))) {
    pool_.Add(exchange_);
  }

  void Resume() override {
    is_refused_ = false;
    ScheduleStep();
  }

  void Send(Opcode opcode, std::string_view payload) override {
    if (!is_open_ || has_sent_close_) return;
    QueueFrame(opcode, payload);
    ScheduleStep();
  }

 private:
  struct Outgoing {
    std::string bytes;
    bool is_message;
    size_t written = 0;
  };

  // libcurl's part ends when it has connected.
  void OnHead(HttpResponseHead) override {}
  bool OnData(std::string_view) override { return true; }
  void OnEnd(std::string error) override {
    curl_socket_t socket = CURL_SOCKET_BAD;
    curl_easy_getinfo(exchange_->Handle(), CURLINFO_ACTIVESOCKET, &socket);
    if (error.empty() && socket != CURL_SOCKET_BAD) {
      watcher_.emplace(socket);
      Queue({WriteHandshake(request_, key_), /*is_message=*/false});
    } else {
      End(error.empty() ? "net::ERR_CONNECTION_CLOSED" : std::move(error));
    }
    ScheduleStep();
  }

  void ScheduleStep() {
    if (std::exchange(is_step_scheduled_, true)) return;
    MessageLoop::Current().Runner().Post(weak_factory_.Guard([this] { Step(); }));
  }

  void Step() {
    is_step_scheduled_ = false;
    if (!result_ && watcher_) Write();
    if (!result_ && watcher_ && WantsInput()) Read();
    if (!result_ && has_received_close_ && outgoing_.empty()) End("");
    if (watcher_) {
      const std::function<void()> step = [this] { ScheduleStep(); };
      watcher_->OnReadable(WantsInput() ? step : nullptr);
      watcher_->OnWritable(outgoing_.empty() ? nullptr : step);
    }
    TellClient();
  }

  bool WantsInput() const { return !is_refused_ && !has_received_close_; }

  void TellClient() {
    if (head_) {
      ScheduleStep();
      return client_.OnHead(*std::exchange(head_, std::nullopt));
    }
    if (is_refused_) return;
    if (!for_client_.empty()) {
      const WeakPtr<WebSocketTransfer> alive = weak_factory_.GetWeakPtr();
      const bool is_taken = client_.OnData(for_client_);
      if (!alive.Get()) return;
      is_refused_ = !is_taken;
      if (!is_taken) return;
      for_client_ = {};
    }
    if (!result_) return;
    weak_factory_.InvalidateWeakPtrs();
    is_step_scheduled_ = true;  // For ever.
    client_.OnEnd(*result_);
  }

  void End(std::string error) {
    if (!result_) result_ = std::move(error);
    watcher_.reset();
  }

  void Queue(Outgoing outgoing) {
    unwritten_ += outgoing.bytes.size() + sizeof outgoing;
    if (unwritten_ > kMaxUnwrittenBytes) return End("net::ERR_INSUFFICIENT_RESOURCES");
    outgoing_.push_back(std::move(outgoing));
  }

  void QueueFrame(Opcode opcode, std::string_view payload) {
    std::array<uint8_t, 4> mask;
    CHECK(RAND_bytes(mask.data(), mask.size()) == 1);
    Queue({EncodeWebSocketFrame(opcode, payload, mask), opcode == Opcode::kText || opcode == Opcode::kBinary});
    if (opcode != Opcode::kClose) return;
    has_sent_close_ = true;
    MessageLoop::Current().Runner().PostDelayed(kClosingTimeout, weak_factory_.Guard([this] {
      End("net::ERR_TIMED_OUT");
      ScheduleStep();
    }));
  }

  void Write() {
    while (!outgoing_.empty()) {
      Outgoing& next = outgoing_.front();
      size_t count = 0;
      const CURLcode result =
          curl_easy_send(exchange_->Handle(), &next.bytes[next.written], next.bytes.size() - next.written, &count);
      if (result == CURLE_AGAIN) return;
      if (result != CURLE_OK) return End(has_received_close_ ? "" : "net::ERR_CONNECTION_RESET");
      next.written += count;
      if (next.written < next.bytes.size()) continue;
      if (next.is_message) for_client_ += EncodeWebSocketFrame(Opcode::kWritten, "");
      unwritten_ -= next.bytes.size() + sizeof next;
      outgoing_.pop_front();
    }
  }

  void Read() {
    std::array<char, 64 << 10> buffer;
    size_t count = 0;
    const CURLcode result = curl_easy_recv(exchange_->Handle(), buffer.data(), buffer.size(), &count);
    if (result == CURLE_AGAIN) return;
    if (result != CURLE_OK || count == 0) return End("net::ERR_CONNECTION_CLOSED");
    ScheduleStep();  // TLS may hold more, of which the socket shows nothing.
    input_.append(buffer.data(), count);
    if (!is_open_) TakeHandshake();
    if (is_open_) TakeFrames();
  }

  void TakeHandshake() {
    const size_t end = input_.find("\r\n\r\n");
    if (end == std::string::npos) {
      if (input_.size() > kMaxHandshakeSize) End("net::ERR_RESPONSE_HEADERS_TOO_BIG");
      return;
    }
    auto head = ReadHandshake(std::string_view(input_).substr(0, end), request_, key_);
    if (!head) return End(std::move(head.error()));
    head_ = std::move(*head);
    is_open_ = true;
    input_.erase(0, end + 4);
  }

  void TakeFrames() {
    std::string_view rest = input_;
    while (!result_ && !has_received_close_) {
      const std::optional<WebSocketFrameHead> head = WebSocketFrameHead::Parse(rest);
      if (!head) break;
      if (!IsAllowed(*head)) return End(kProtocolError);
      if (rest.size() - head->size < head->payload_size) break;
      OnFrame(*head, rest.substr(head->size, head->payload_size));
      rest.remove_prefix(head->size + head->payload_size);
    }
    input_.erase(0, input_.size() - rest.size());
  }

  bool IsAllowed(const WebSocketFrameHead& head) const {
    if (!head.is_plain) return false;
    if (head.opcode >= Opcode::kClose && head.opcode <= Opcode::kPong)
      return head.is_final && head.payload_size <= kMaxWebSocketControlSize;
    return head.opcode <= Opcode::kBinary && (head.opcode == Opcode::kContinuation) == message_type_.has_value() &&
           head.payload_size <= kMaxMessageSize - message_.size();
  }

  void OnFrame(const WebSocketFrameHead& head, std::string_view payload) {
    if (head.opcode == Opcode::kClose) {
      if (payload.size() == 1) return End(kProtocolError);
      has_received_close_ = true;
      if (!has_sent_close_) QueueFrame(Opcode::kClose, payload);
      for_client_ += EncodeWebSocketFrame(Opcode::kClose, payload);
    } else if (head.opcode == Opcode::kPing) {
      if (!has_sent_close_) QueueFrame(Opcode::kPong, payload);
    } else if (head.opcode != Opcode::kPong) {
      const Opcode type = message_type_.value_or(head.opcode);
      message_ += payload;
      message_type_ = head.is_final ? std::nullopt : std::optional(type);
      if (head.is_final) for_client_ += EncodeWebSocketFrame(type, std::exchange(message_, {}));
    }
  }

  HttpRequest request_;
  TransferClient& client_;
  const std::string key_ = NewWebSocketKey();
  std::shared_ptr<CurlExchange> exchange_;
  ConnectionPool pool_;  // Its own, so that it takes none of the six connections that a host is allowed.
  std::optional<FdWatcher> watcher_;
  bool is_step_scheduled_ = false;

  bool is_open_ = false;
  bool has_sent_close_ = false;
  bool has_received_close_ = false;
  std::deque<Outgoing> outgoing_;
  size_t unwritten_ = 0;
  std::string input_;
  std::optional<Opcode> message_type_;  // While its fragments are coming.
  std::string message_;

  // What the client has yet to hear, in this order.
  std::optional<HttpResponseHead> head_;
  std::string for_client_;
  std::optional<std::string> result_;
  bool is_refused_ = false;
  WeakPtrFactory<WebSocketTransfer> weak_factory_{this};
};

}  // namespace

std::unique_ptr<Transfer> StartWebSocketTransfer(HttpRequest request, const Route& route, TransferClient& client) {
  return std::make_unique<WebSocketTransfer>(std::move(request), route, client);
}

}  // namespace bulkhead::network
