#pragma once

#include <memory>
#include <optional>
#include <string>

#include "ipc/endpoint.h"
#include "network_service/loader/fetch_job.h"
#include "proto/browser_network.pb.h"

namespace bulkhead::network {

// A navigation's fetch, for as long as it has no renderer. The browser gets the head, and chooses a process by it.
// Meanwhile the start of the body waits here, so that it never passes through the browser.
class NavigationFetch final : private FetchSink {
 public:
  NavigationFetch(BrowserPeer browser, uint32_t id, NetworkContext& context, FetchRequest request);

  // Gives `sink` what has arrived. Returns the job for the rest, or null if `sink` has had its OnEnd().
  std::unique_ptr<FetchJob> HandOver(FetchSink& sink);

 private:
  void OnRedirect(const Url& url, const proto::ResponseHead& head) override;
  void OnResponse(proto::ResponseHead head) override;
  bool IsFull() override;
  void OnBody(std::string_view bytes) override { body_start_ += bytes; }
  void OnEncodedSize(uint64_t size) override { encoded_size_ = size; }
  void OnEnd(std::string error) override;

  BrowserPeer browser_;
  uint32_t id_;
  bool responded_ = false;
  std::string body_start_;
  uint64_t encoded_size_ = 0;
  std::optional<std::string> result_;
  std::unique_ptr<FetchJob> job_;
};

}  // namespace bulkhead::network
