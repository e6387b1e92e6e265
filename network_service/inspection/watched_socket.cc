#include "network_service/inspection/watched_socket.h"

#include <utility>

namespace bulkhead::network {

void WatchedSocket::WillConnect(HttpRequest& request) {
  ApplyRulesTo(request);
  Url url = request.url;
  url.SetProtocol(url.Scheme() == "https" ? "wss" : "ws");
  proto::TrafficEvent::Socket step;
  step.set_created_url(url.Href());
  ReportStep(std::move(step));
}

void WatchedSocket::DidSendHandshake(const HttpRequest& request) {
  proto::TrafficEvent::Socket step;
  CopyHeaders(request.headers, *step.mutable_handshake()->mutable_headers());
  ReportStep(std::move(step));
}

void WatchedSocket::OnAccepted(const HttpResponseHead& head) {
  proto::TrafficEvent::Socket step;
  *step.mutable_accepted() = Describe(head);
  ReportStep(std::move(step));
}

void WatchedSocket::OnMessage(bool is_sent, WebSocketOpcode opcode, std::string_view payload) {
  if (!rules_->reports() || (opcode != WebSocketOpcode::kText && opcode != WebSocketOpcode::kBinary)) return;
  proto::TrafficEvent::Socket step;
  step.mutable_frame()->set_is_sent(is_sent);
  step.mutable_frame()->set_opcode(std::to_underlying(opcode));
  step.mutable_frame()->set_payload(payload.substr(0, kMaxReportedSize));
  ReportStep(std::move(step));
}

void WatchedSocket::OnFrames(std::string_view bytes) {
  while (const std::optional<WebSocketFrameHead> head = WebSocketFrameHead::Parse(bytes)) {
    OnMessage(/*is_sent=*/false, head->opcode, bytes.substr(head->size, head->payload_size));
    bytes.remove_prefix(head->size + head->payload_size);
  }
}

void WatchedSocket::OnEnd(const std::string& error) {
  if (std::exchange(has_ended_, true)) return;
  proto::TrafficEvent::Socket step;
  step.set_closed_error(error);
  ReportStep(std::move(step));
}

void WatchedSocket::ReportStep(proto::TrafficEvent::Socket step) const {
  proto::TrafficEvent event;
  *event.mutable_socket() = std::move(step);
  if (rules_->reports()) Report(std::move(event));
}

}  // namespace bulkhead::network
