#pragma once

#include <memory>

#include "network_service/loader/navigation_fetch.h"

namespace bulkhead::network {

// The rest of a navigation that has turned out to be a download. Its body goes to the browser, which alone can write.
class DownloadFetch final : private FetchSink {
 public:
  DownloadFetch(BrowserPeer browser, uint32_t id, NavigationFetch* navigation);

  void OnBytesWritten(size_t count);

 private:
  void OnResponse(proto::ResponseHead) override {}
  bool IsFull() override;
  void OnBody(std::string_view bytes) override;
  void OnEnd(std::string error) override;

  BrowserPeer browser_;
  const uint32_t id_;
  size_t unwritten_ = 0;
  std::unique_ptr<FetchJob> job_;
};

}  // namespace bulkhead::network
