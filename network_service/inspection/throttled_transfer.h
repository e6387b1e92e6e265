#pragma once

#include <memory>

#include "network_service/inspection/relayed_transfer.h"

namespace bulkhead::network {

// The link that all the requests of a throttled frame share.
struct SlowLink {
  proto::Throttle throttle;
  TimeTicks upload_free_at = {};
  TimeTicks download_free_at = {};
};

// Delays a response as if it had come over that link, a packet at a time.
class ThrottledTransfer final : public RelayedTransfer {
 public:
  ThrottledTransfer(std::shared_ptr<SlowLink> link, size_t upload_size, TransferClient& client);

 private:
  bool MayPassHead() override;
  size_t BytesToPass() override;
  bool HasCome(TimeTicks time);

  std::shared_ptr<SlowLink> link_;
  TimeTicks head_due_;
  TimeTicks packet_due_;
  size_t packet_size_ = 0;  // Of the one that is on its way.
};

}  // namespace bulkhead::network
