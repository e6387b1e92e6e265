#include "network_service/inspection/throttled_transfer.h"

#include <algorithm>
#include <chrono>
#include <utility>

namespace bulkhead::network {
namespace {

TimeDelta SecondsAsDelay(double seconds) {
  constexpr double kDay = 24 * 60 * 60;
  return std::chrono::duration_cast<TimeDelta>(std::chrono::duration<double>(std::min(seconds, kDay)));
}

// Books the link for so many bytes, and says when the last of them arrives.
TimeTicks BookLink(TimeTicks& free_at, size_t size, double bytes_per_second) {
  const double seconds = bytes_per_second > 0 ? static_cast<double>(size) / bytes_per_second : 0;
  return free_at = std::max(free_at, Clock::now()) + SecondsAsDelay(seconds);
}

}  // namespace

ThrottledTransfer::ThrottledTransfer(std::shared_ptr<SlowLink> link, size_t upload_size, TransferClient& client)
    : RelayedTransfer(client), link_(std::move(link)) {
  const proto::Throttle& throttle = link_->throttle;
  head_due_ =
      upload_size ? BookLink(link_->upload_free_at, upload_size, throttle.upload_bytes_per_second()) : Clock::now();
  head_due_ += SecondsAsDelay(throttle.latency_ms() / 1000);
}

bool ThrottledTransfer::HasCome(TimeTicks time) {
  const TimeDelta left = time - Clock::now();
  if (left > TimeDelta::zero()) StepAfter(left);
  return left <= TimeDelta::zero();
}

bool ThrottledTransfer::MayPassHead() {
  if (connection_.is_from_cache()) return true;
  if (!HasCome(head_due_)) return false;
  if (connection_.has_timing()) {
    proto::Connection::Timing& timing = *connection_.mutable_timing();
    timing.set_head_received(InMilliseconds(Clock::now().time_since_epoch()) - timing.start() * 1000);
    timing.set_head_begun(timing.head_received());
  }
  return true;
}

size_t ThrottledTransfer::BytesToPass() {
  constexpr double kPacketsPerSecond = 50;
  const double rate = link_->throttle.download_bytes_per_second();
  if (connection_.is_from_cache() || rate <= 0) return Body().size();
  if (packet_size_ == 0) {
    packet_size_ = static_cast<size_t>(std::min(rate / kPacketsPerSecond + 1, static_cast<double>(Body().size())));
    packet_due_ = BookLink(link_->download_free_at, packet_size_, rate);
  }
  return HasCome(packet_due_) ? std::exchange(packet_size_, 0) : 0;
}

}  // namespace bulkhead::network
