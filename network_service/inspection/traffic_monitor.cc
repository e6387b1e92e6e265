#include "network_service/inspection/traffic_monitor.h"

#include <unistd.h>

#include <ranges>

#include "base/http/mime_type.h"
#include "ipc/payload.h"
#include "network_service/inspection/watched_socket.h"

namespace bulkhead::network {
namespace {

// The browser's DevTools code has the same name for it.
std::string RequestIdOfNavigation(uint32_t id) { return "L" + std::to_string(id); }

}  // namespace

void TrafficMonitor::SetRules(const proto::FrameTraffic& message) {
  const uint32_t frame_id = message.frame_id();
  const proto::TrafficRules& rules = message.rules();

  rules_.erase(frame_id);
  if (rules.ByteSizeLong() > 0) rules_[frame_id] = std::make_shared<const proto::TrafficRules>(rules);
  if (message.has_gone()) ForgetBodies(frame_id, 0);
  // What is under way keeps the link that it has.
  links_.erase(frame_id);
  if (rules.has_throttle()) links_[frame_id] = std::make_shared<SlowLink>(rules.throttle());
  if (rules.pauses()) return;
  // Nobody is left to answer for these.
  for (const auto& [id, fetch] : std::map(paused_)) {
    if (!paused_.contains(id) || fetch->frame_id_ != frame_id) continue;
    proto::RequestDecision decision;
    decision.set_pause_id(id);
    // What a client would have blocked must not slip out as its page closes.
    if (message.has_gone()) decision.set_error("net::ERR_ABORTED");
    Decide(decision, {});
  }
}

std::unique_ptr<WatchedFetch> TrafficMonitor::Watch(uint32_t frame_id, uint32_t navigation_id) {
  if (!rules_.contains(frame_id)) return nullptr;
  std::string id = navigation_id ? RequestIdOfNavigation(navigation_id) : NewRequestId();
  return std::make_unique<WatchedFetch>(*this, frame_id, std::move(id), navigation_id);
}

std::unique_ptr<WatchedSocket> TrafficMonitor::WatchSocket(uint32_t frame_id) {
  return rules_.contains(frame_id) ? std::make_unique<WatchedSocket>(*this, frame_id, NewRequestId(), 0) : nullptr;
}

// The process id keeps these apart from those of a network service that has died.
std::string TrafficMonitor::NewRequestId() { return std::to_string(getpid()) + '.' + std::to_string(++last_number_); }

void TrafficMonitor::Decide(const proto::RequestDecision& decision, const ipc::Descriptors& descriptors) {
  const auto paused = paused_.extract(decision.pause_id());
  if (!paused) return;
  WatchedFetch::DecisionHandler on_decision = std::exchange(paused.mapped()->on_decision_, nullptr);
  paused.mapped()->held_ = nullptr;
  on_decision(decision, ipc::ReadPayload(decision.body(), descriptors).value_or(""));
}

void TrafficMonitor::ReadBody(const std::string& id, HeldTransfer::BodyCallback callback) {
  if (const auto paused = paused_.find(id); paused != paused_.end() && paused->second->held_)
    return paused->second->held_->ReadBody(std::move(callback));
  for (const Body& body : std::views::reverse(bodies_)) {
    if (body.request_id == id) return callback(body.bytes);
  }
  callback(std::nullopt);
}

void TrafficMonitor::ForgetBodies(uint32_t frame_id, uint32_t navigation_id) {
  const std::string kept = RequestIdOfNavigation(navigation_id);
  std::erase_if(bodies_, [&](const Body& body) {
    const bool goes = body.frame_id == frame_id && body.request_id != kept;
    if (goes) bodies_size_ -= body.bytes.size() + sizeof body;
    return goes;
  });
}

void TrafficMonitor::KeepBody(Body body) {
  bodies_size_ += body.bytes.size() + sizeof body;
  bodies_.push_back(std::move(body));
  for (; bodies_size_ > kMaxBodiesSize; bodies_.pop_front())
    bodies_size_ -= bodies_.front().bytes.size() + sizeof(Body);
}

TrafficWatch::TrafficWatch(TrafficMonitor& monitor, uint32_t frame_id, std::string request_id, uint32_t navigation_id)
    : monitor_(monitor),
      frame_id_(frame_id),
      request_id_(std::move(request_id)),
      navigation_id_(navigation_id),
      rules_(monitor.rules_.at(frame_id)) {}

void TrafficWatch::ApplyRulesTo(HttpRequest& request) const {
  HttpHeaders& headers = request.headers;
  if (!rules_->user_agent().empty()) headers.Set("User-Agent", rules_->user_agent());
  if (!rules_->accept_language().empty()) headers.Set("Accept-Language", rules_->accept_language());
  for (const proto::Header& header : rules_->extra_headers()) headers.Set(header.name(), header.value());
  request.ignores_certificate_errors |= rules_->ignores_certificate_errors();
}

proto::ResponseHead TrafficWatch::Describe(const HttpResponseHead& head) {
  proto::ResponseHead described;
  described.set_status(head.status);
  described.set_status_text(head.status_text);
  CopyHeaders(head.headers, *described.mutable_headers());
  if (const std::optional<MimeType> type = MimeType::Extract(head.headers)) {
    described.set_mime_type(type->Essence());
    described.set_charset(type->Parameter("charset").value_or(""));
  }
  return described;
}

void TrafficWatch::CopyHeaders(const HttpHeaders& headers, google::protobuf::RepeatedPtrField<proto::Header>& out) {
  for (const auto& [name, value] : headers) {
    proto::Header& header = *out.Add();
    header.set_name(name);
    header.set_value(value);
  }
}

void TrafficWatch::Report(proto::TrafficEvent event) const {
  event.set_frame_id(frame_id_);
  event.set_request_id(request_id_);
  event.set_navigation_id(navigation_id_);
  proto::NetworkToBrowser message;
  *message.mutable_traffic() = std::move(event);
  monitor_.browser_.Send(message);
}

WatchedFetch::~WatchedFetch() {
  monitor_.paused_.erase(pause_id_);
  OnEnd("net::ERR_ABORTED");
}

std::shared_ptr<SlowLink> WatchedFetch::Link() const {
  const auto found = monitor_.links_.find(frame_id_);
  return found == monitor_.links_.end() ? nullptr : found->second;
}

void WatchedFetch::WillSend(HttpRequest& request, std::string_view resource_type) {
  ApplyRulesTo(request);
  sent_headers_ = {};

  // One for each hop: a client knows that its credentials were wrong when it is asked again under the same id.
  pause_id_ = "pause-" + request_id_ + '-' + std::to_string(++monitor_.last_number_);
  request_.Clear();
  request_.set_url(request.url.Href());
  request_.set_method(request.method);
  request_.set_resource_type(resource_type);
  CopyHeaders(request.headers, *request_.mutable_headers());
  request_.set_has_body(request.body != nullptr);
  if (request.body && request.body->size() <= kMaxReportedSize) request_.set_post_data(*request.body);
  if (!rules_->reports()) return;
  proto::TrafficEvent event;
  *event.mutable_will_send() = request_;
  if (redirect_) *event.mutable_redirect() = *std::exchange(redirect_, std::nullopt);
  Report(std::move(event));
}

// With the two headers that libcurl adds.
void WatchedFetch::DidSend(const HttpRequest& request) {
  if (!rules_->reports()) return;
  sent_headers_ = request.headers;
  if (!sent_headers_.Has("Host")) sent_headers_.Append("Host", request.url.Host());
  if (request.body) sent_headers_.Set("Content-Length", std::to_string(request.body->size()));
}

void WatchedFetch::Pause(const std::string& cookies, DecisionHandler on_decision) {
  proto::TrafficEvent event;
  *event.mutable_paused() = request_;
  if (!cookies.empty()) {
    proto::Header& header = *event.mutable_paused()->add_headers();
    header.set_name("Cookie");
    header.set_value(cookies);
  }
  Hold(std::move(event), std::move(on_decision));
}

void WatchedFetch::PauseResponse(const HttpResponseHead& head, HeldTransfer& transfer, DecisionHandler on_decision) {
  proto::TrafficEvent event;
  *event.mutable_paused() = request_;
  *event.mutable_paused_response() = Describe(head);
  held_ = &transfer;
  Hold(std::move(event), std::move(on_decision));
}

void WatchedFetch::AskForCredentials(bool for_proxy, const std::string& realm, DecisionHandler on_decision) {
  proto::TrafficEvent event;
  *event.mutable_challenged() = request_;
  event.set_is_proxy_challenge(for_proxy);
  event.set_auth_realm(realm);
  Hold(std::move(event), std::move(on_decision));
}

void WatchedFetch::Hold(proto::TrafficEvent event, DecisionHandler on_decision) {
  monitor_.paused_[pause_id_] = this;
  on_decision_ = std::move(on_decision);
  event.set_pause_id(pause_id_);
  Report(std::move(event));
}

void WatchedFetch::OnResponse(const HttpResponseHead& head, const Transfer& transfer, bool is_followed) {
  if (!rules_->reports()) return;
  proto::TrafficEvent event;
  proto::TrafficEvent::Response& response = is_followed ? redirect_.emplace() : *event.mutable_response();
  *response.mutable_connection() = transfer.DescribeConnection();

  response.set_resource_type(request_.resource_type());
  *response.mutable_head() = Describe(head);
  response.mutable_head()->set_url(request_.url());
  if (!response.connection().is_from_cache()) CopyHeaders(sent_headers_, *response.mutable_sent_headers());
  if (!is_followed) Report(std::move(event));
}

void WatchedFetch::OnBody(std::string_view bytes) {
  body_size_ += bytes.size();
  if (rules_->reports() && body_size_ <= TrafficMonitor::kMaxBodySize) body_ += bytes;
}

void WatchedFetch::OnEnd(const std::string& error) {
  if (std::exchange(has_ended_, true) || !rules_->reports()) return;
  if (error.empty() && body_.size() == body_size_) {
    monitor_.KeepBody({frame_id_, request_id_, std::move(body_)});
  }
  // A navigation may still fail in the browser, which therefore tells of its end.
  if (navigation_id_) return;
  proto::TrafficEvent event;
  event.mutable_ended()->set_error(error);
  event.mutable_ended()->set_size(body_size_);
  event.mutable_ended()->set_resource_type(request_.resource_type());
  Report(std::move(event));
}

}  // namespace bulkhead::network
