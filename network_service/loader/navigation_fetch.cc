#include "network_service/loader/navigation_fetch.h"

#include "ipc/byte_ring.h"

namespace bulkhead::network {

NavigationFetch::NavigationFetch(BrowserPeer browser, uint32_t id, NetworkContext& context, FetchRequest request)
    : browser_(std::move(browser)),
      id_(id),
      job_(std::make_unique<FetchJob>(context, std::move(request), static_cast<FetchSink&>(*this))) {
  job_->Start();
}

std::unique_ptr<FetchJob> NavigationFetch::HandOver(FetchSink& sink) {
  sink.OnBody(body_start_);
  if (result_) {
    sink.OnEncodedSize(encoded_size_);
    sink.OnEnd(*result_);
    return nullptr;
  }
  job_->SetSink(sink);
  return std::move(job_);
}

void NavigationFetch::OnRedirect(const Url& url, const proto::ResponseHead& head) {
  proto::NetworkToBrowser message;
  message.mutable_navigation_redirected()->set_navigation_id(id_);
  message.mutable_navigation_redirected()->set_url(url.Href());
  *message.mutable_navigation_redirected()->mutable_head() = head;
  browser_.Send(message);
}

void NavigationFetch::OnResponse(proto::ResponseHead head) {
  responded_ = true;
  proto::NetworkToBrowser message;
  proto::NavigationResponded& responded = *message.mutable_navigation_responded();
  responded.set_navigation_id(id_);
  *responded.mutable_head() = std::move(head);
  responded.set_referrer(job_->Request().Referrer());
  browser_.Send(message);
}

// All of it must fit in a new channel's ring.
bool NavigationFetch::IsFull() { return body_start_.size() >= ipc::ByteRing::kCapacity / 2; }

void NavigationFetch::OnEnd(std::string error) {
  result_ = std::move(error);
  if (responded_) return;
  proto::NetworkToBrowser message;
  message.mutable_navigation_failed()->set_navigation_id(id_);
  message.mutable_navigation_failed()->set_error(*result_);
  browser_.Send(message);
}

}  // namespace bulkhead::network
