#include "network_service/inspection/relayed_transfer.h"

#include <utility>

#include "base/message_loop.h"

namespace bulkhead::network {

void RelayedTransfer::Resume() {
  is_refused_ = false;
  StepAfter();
}

void RelayedTransfer::StepAfter(TimeDelta delay) {
  step_factory_.InvalidateWeakPtrs();  // Only the latest plan holds.
  MessageLoop::Current().Runner().PostDelayed(delay, step_factory_.Guard([this] { Step(); }));
}

void RelayedTransfer::OnHead(HttpResponseHead head) {
  head_ = std::move(head);
  connection_ = inner_->DescribeConnection();
  StepAfter();
}

bool RelayedTransfer::OnData(std::string_view bytes) {
  has_refused_inner_ = !Body().empty() && !Gathers();
  if (has_refused_inner_) return false;
  body_.erase(0, std::exchange(passed_, 0)).append(bytes);
  StepAfter();
  return true;
}

void RelayedTransfer::OnEnd(std::string error) {
  result_ = std::move(error);
  StepAfter();
}

void RelayedTransfer::Step() {
  if (has_ended_) return;
  DidChange();
  if (has_refused_inner_ && (Body().empty() || Gathers())) {
    has_refused_inner_ = false;
    StepAfter();
    return inner_->Resume();
  }
  if (head_) {
    if (!MayPassHead()) return;
    StepAfter();
    return client_.OnHead(*std::exchange(head_, std::nullopt));
  }
  if (is_refused_) return;
  if (Body().empty()) {
    has_ended_ = result_.has_value();
    if (has_ended_) client_.OnEnd(*result_);
    return;
  }
  if (cleared_ == 0) cleared_ = BytesToPass();
  if (cleared_ == 0) return;
  const WeakPtr<RelayedTransfer> alive = alive_factory_.GetWeakPtr();
  const bool is_taken = client_.OnData(Body().substr(0, cleared_));
  if (!alive.Get()) return;
  is_refused_ = !is_taken;
  if (is_taken) passed_ += std::exchange(cleared_, 0);
  StepAfter();
}

}  // namespace bulkhead::network
