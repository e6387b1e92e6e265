#pragma once

#include <string>
#include <string_view>

#include "network_service/inspection/traffic_monitor.h"

namespace bulkhead::network {

// One WebSocket of an inspected frame. To DevTools it is no request, and cannot be paused or answered.
class WatchedSocket final : public TrafficWatch {
 public:
  using TrafficWatch::TrafficWatch;
  ~WatchedSocket() { OnEnd(""); }

  // Adds the headers that the rules ask for.
  void WillConnect(HttpRequest& request);
  void DidSendHandshake(const HttpRequest& request);
  void OnAccepted(const HttpResponseHead& head);
  void OnMessage(bool is_sent, WebSocketOpcode opcode, std::string_view payload);
  // Whole frames, as the transfer hands them over.
  void OnFrames(std::string_view bytes);
  void OnEnd(const std::string& error);

 private:
  void ReportStep(proto::TrafficEvent::Socket step) const;

  bool has_ended_ = false;
};

}  // namespace bulkhead::network
