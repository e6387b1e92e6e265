#include "network_service/inspection/traffic_monitor.h"

#include <unistd.h>

#include <ranges>

#include "base/http/mime_type.h"
#include "ipc/payload.h"

namespace bulkhead::network {
namespace {

// A larger one would not fit in a message.
constexpr size_t kMaxReportedPostSize = size_t{8} << 20;

// The browser's DevTools code has the same name for it.
std::string RequestIdOfNavigation(uint32_t id) { return "L" + std::to_string(id); }

void CopyHeaders(const HttpHeaders& headers, google::protobuf::RepeatedPtrField<proto::Header>& out) {
  for (const auto& [name, value] : headers) {
    proto::Header& header = *out.Add();
    header.set_name(name);
    header.set_value(value);
  }
}

}  // namespace

void TrafficMonitor::SetRules(const proto::FrameTraffic& message) {
  const uint32_t frame_id = message.frame_id();
  const proto::TrafficRules& rules = message.rules();

  rules_.erase(frame_id);
  if (rules.ByteSizeLong() > 0) rules_[frame_id] = std::make_shared<const proto::TrafficRules>(rules);
  if (message.has_gone()) ForgetBodies(frame_id, 0);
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
  // The process id keeps these apart from those of a network service that has died.
  std::string id = navigation_id ? RequestIdOfNavigation(navigation_id)
                                 : std::to_string(getpid()) + '.' + std::to_string(++last_number_);
  return std::make_unique<WatchedFetch>(*this, frame_id, std::move(id), navigation_id);
}

void TrafficMonitor::Decide(const proto::RequestDecision& decision, const ipc::Descriptors& descriptors) {
  const auto paused = paused_.extract(decision.pause_id());
  if (!paused) return;
  WatchedFetch::DecisionHandler on_decision = std::exchange(paused.mapped()->on_decision_, nullptr);
  on_decision(decision, ipc::ReadPayload(decision.body(), descriptors).value_or(""));
}

const std::string* TrafficMonitor::FindBody(const std::string& request_id) const {
  for (const Body& body : std::views::reverse(bodies_)) {
    if (body.request_id == request_id) return &body.bytes;
  }
  return nullptr;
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

WatchedFetch::WatchedFetch(TrafficMonitor& monitor, uint32_t frame_id, std::string request_id, uint32_t navigation_id)
    : monitor_(monitor),
      frame_id_(frame_id),
      request_id_(std::move(request_id)),
      navigation_id_(navigation_id),
      rules_(monitor.rules_.at(frame_id)) {}

WatchedFetch::~WatchedFetch() {
  monitor_.paused_.erase(pause_id_);
  OnEnd("net::ERR_ABORTED");
}

void WatchedFetch::WillSend(HttpRequest& request, std::string_view resource_type) {
  HttpHeaders& headers = request.headers;

  if (!rules_->user_agent().empty()) headers.Set("User-Agent", rules_->user_agent());
  if (!rules_->accept_language().empty()) headers.Set("Accept-Language", rules_->accept_language());
  for (const proto::Header& header : rules_->extra_headers()) headers.Set(header.name(), header.value());

  // One for each hop: a client knows that its credentials were wrong when it is asked again under the same id.
  pause_id_ = "pause-" + request_id_ + '-' + std::to_string(++monitor_.last_number_);
  request_.Clear();
  request_.set_url(request.url.Href());
  request_.set_method(request.method);
  request_.set_resource_type(resource_type);
  CopyHeaders(request.headers, *request_.mutable_headers());
  request_.set_has_body(request.body != nullptr);
  if (request.body && request.body->size() <= kMaxReportedPostSize) request_.set_post_data(*request.body);
  if (!rules_->reports()) return;
  proto::TrafficEvent event;
  *event.mutable_will_send() = request_;
  if (redirect_) *event.mutable_redirect() = *std::exchange(redirect_, std::nullopt);
  Report(std::move(event));
}

void WatchedFetch::Pause(DecisionHandler on_decision) {
  proto::TrafficEvent event;
  *event.mutable_paused() = request_;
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
  proto::ResponseHead& described = *response.mutable_head();
  described.set_url(request_.url());
  described.set_status(head.status);
  described.set_status_text(head.status_text);
  CopyHeaders(head.headers, *described.mutable_headers());
  if (const std::optional<MimeType> type = MimeType::Extract(head.headers)) {
    described.set_mime_type(type->Essence());
    described.set_charset(type->Parameter("charset").value_or(""));
  }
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

void WatchedFetch::Report(proto::TrafficEvent event) const {
  event.set_frame_id(frame_id_);
  event.set_request_id(request_id_);
  event.set_navigation_id(navigation_id_);

  proto::NetworkToBrowser message;
  *message.mutable_traffic() = std::move(event);
  monitor_.browser_.Send(message);
}

}  // namespace bulkhead::network
