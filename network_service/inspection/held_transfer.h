#pragma once

#include <functional>
#include <vector>

#include "network_service/inspection/relayed_transfer.h"

namespace bulkhead::network {

// Keeps a response back at its head, while a DevTools client decides about it.
class HeldTransfer final : public RelayedTransfer {
 public:
  using BodyCallback = std::move_only_function<void(std::optional<std::string_view>)>;

  // `on_head` must not destroy this.
  HeldTransfer(TransferClient& client, std::function<void(const HttpResponseHead&)> on_head)
      : RelayedTransfer(client), on_head_(std::move(on_head)) {}
  ~HeldTransfer() override { AnswerReaders(std::nullopt); }

  // Waits for all the body, and decodes it. Nothing comes if it fails, or is too large.
  void ReadBody(BodyCallback callback);
  // With another head, if one is given.
  void Release(std::optional<HttpResponseHead> head);

 private:
  bool MayPassHead() override { return is_released_; }
  bool Gathers() const override { return !readers_.empty(); }
  void DidChange() override;
  void AnswerReaders(std::optional<std::string_view> body);

  std::function<void(const HttpResponseHead&)> on_head_;
  std::vector<BodyCallback> readers_;
  bool is_released_ = false;
};

}  // namespace bulkhead::network
