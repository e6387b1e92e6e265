#pragma once

#include <cstdint>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <string>

#include "ipc/endpoint.h"
#include "network_service/inspection/held_transfer.h"
#include "network_service/inspection/throttled_transfer.h"
#include "network_service/loader/fetch_request.h"
#include "proto/browser_network.pb.h"

namespace bulkhead::network {

using BrowserPeer = ipc::Peer<proto::BrowserToNetwork, proto::NetworkToBrowser>;

class WatchedFetch;
class WatchedSocket;

// What DevTools clients ask of the requests of each frame: to hear of them, to change them, or to answer them. A frame
// that nobody inspects has no rules, and its fetches cost nothing more.
class TrafficMonitor {
 public:
  // For Network.getResponseBody. Past these, the body is not kept, or the oldest are dropped.
  static constexpr size_t kMaxBodySize = size_t{20} << 20;
  static constexpr size_t kMaxBodiesSize = size_t{100} << 20;

  explicit TrafficMonitor(BrowserPeer browser) : browser_(std::move(browser)) {}

  void SetRules(const proto::FrameTraffic& message);
  // Null if the request's frame has no rules. A navigation's request is named after it.
  std::unique_ptr<WatchedFetch> Watch(uint32_t frame_id, uint32_t navigation_id);
  std::unique_ptr<WatchedSocket> WatchSocket(uint32_t frame_id);
  void Decide(const proto::RequestDecision& decision, const ipc::Descriptors& descriptors);

  // That of a request which has ended, or of a response that waits under this pause id.
  void ReadBody(const std::string& id, HeldTransfer::BodyCallback callback);
  // The frame has a new document, whose own body alone is kept.
  void ForgetBodies(uint32_t frame_id, uint32_t navigation_id);

 private:
  friend class TrafficWatch;
  friend class WatchedFetch;

  struct Body {
    uint32_t frame_id;
    std::string request_id;
    std::string bytes;
  };

  std::string NewRequestId();
  void KeepBody(Body body);

  BrowserPeer browser_;
  std::map<uint32_t, std::shared_ptr<const proto::TrafficRules>> rules_;
  std::map<uint32_t, std::shared_ptr<SlowLink>> links_;
  std::map<std::string, WatchedFetch*> paused_;
  std::list<Body> bodies_;
  size_t bodies_size_ = 0;
  uint64_t last_number_ = 0;
};

// What a watched fetch shares with a watched WebSocket.
class TrafficWatch {
 public:
  TrafficWatch(TrafficMonitor& monitor, uint32_t frame_id, std::string request_id, uint32_t navigation_id);
  TrafficWatch(const TrafficWatch&) = delete;
  TrafficWatch& operator=(const TrafficWatch&) = delete;

  const proto::TrafficRules& Rules() const { return *rules_; }

 protected:
  ~TrafficWatch() = default;

  void ApplyRulesTo(HttpRequest& request) const;
  static proto::ResponseHead Describe(const HttpResponseHead& head);
  static void CopyHeaders(const HttpHeaders& headers, google::protobuf::RepeatedPtrField<proto::Header>& out);
  void Report(proto::TrafficEvent event) const;

  // A larger body or message would not fit in an event.
  static constexpr size_t kMaxReportedSize = size_t{8} << 20;

  TrafficMonitor& monitor_;
  const uint32_t frame_id_;
  const std::string request_id_;
  const uint32_t navigation_id_;
  const std::shared_ptr<const proto::TrafficRules> rules_;
};

// One fetch of an inspected frame, through all its redirects.
class WatchedFetch final : public TrafficWatch {
 public:
  // Gets the client's answer, and the body that came with it if any did. It may destroy this.
  using DecisionHandler = std::move_only_function<void(const proto::RequestDecision&, std::string body)>;

  using TrafficWatch::TrafficWatch;
  ~WatchedFetch();

  // Null unless the frame is throttled.
  std::shared_ptr<SlowLink> Link() const;

  // Adds the headers that the rules ask for.
  void WillSend(HttpRequest& request, std::string_view resource_type);
  // With its cookies and credentials, as it goes to the cache or the server.
  void DidSend(const HttpRequest& request);
  // These tell of the request that WillSend() last had.
  void Pause(const std::string& cookies, DecisionHandler on_decision);
  void PauseResponse(const HttpResponseHead& head, HeldTransfer& transfer, DecisionHandler on_decision);
  void AskForCredentials(bool for_proxy, const std::string& realm, DecisionHandler on_decision);

  // A redirect that is followed is told of with the next request.
  void OnResponse(const HttpResponseHead& head, const Transfer& transfer, bool is_followed);
  void OnBody(std::string_view bytes);
  void OnEnd(const std::string& error);

 private:
  friend class TrafficMonitor;

  void Hold(proto::TrafficEvent event, DecisionHandler on_decision);

  proto::TrafficEvent::Request request_;
  HttpHeaders sent_headers_;
  HeldTransfer* held_ = nullptr;  // While its response waits.
  std::optional<proto::TrafficEvent::Response> redirect_;
  std::string pause_id_;
  DecisionHandler on_decision_;
  std::string body_;
  size_t body_size_ = 0;
  bool has_ended_ = false;
};

}  // namespace bulkhead::network
