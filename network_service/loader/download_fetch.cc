#include "network_service/loader/download_fetch.h"

namespace bulkhead::network {

DownloadFetch::DownloadFetch(BrowserPeer browser, uint32_t id, NavigationFetch* navigation)
    : browser_(std::move(browser)), id_(id) {
  if (!navigation) {
    OnEnd("net::ERR_NETWORK_CHANGED");
    return;
  }
  job_ = navigation->HandOver(*this);
  if (job_) job_->Resume();
}

void DownloadFetch::OnBytesWritten(size_t count) {
  unwritten_ -= count;
  if (job_) job_->Resume();
}

// A slow disk makes the server wait.
bool DownloadFetch::IsFull() { return unwritten_ >= size_t{4} << 20; }

void DownloadFetch::OnBody(std::string_view bytes) {
  unwritten_ += bytes.size();
  proto::NetworkToBrowser message;
  message.mutable_download_data()->set_id(id_);
  message.mutable_download_data()->set_bytes(bytes);
  browser_.Send(message);
}

void DownloadFetch::OnEnd(std::string error) {
  proto::NetworkToBrowser message;
  message.mutable_download_data()->set_id(id_);
  message.mutable_download_data()->set_ended(true);
  message.mutable_download_data()->set_error(std::move(error));
  browser_.Send(message);
}

}  // namespace bulkhead::network
