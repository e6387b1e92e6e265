#pragma once

#include <memory>
#include <optional>
#include <string>

#include "base/time.h"
#include "base/weak_ptr.h"
#include "network_service/http/transfer.h"

namespace bulkhead::network {

// Stands between a transfer and its client, and passes on the response when a subclass lets it.
class RelayedTransfer : public Transfer, protected TransferClient {
 public:
  // The inner transfer is started with Inlet() as its client, and then given to Adopt().
  TransferClient& Inlet() { return *this; }
  void Adopt(std::unique_ptr<Transfer> inner) { inner_ = std::move(inner); }

  void Resume() override;
  proto::Connection DescribeConnection() const override { return connection_; }

 protected:
  explicit RelayedTransfer(TransferClient& client) : client_(client) {}

  // Whoever says no to one of these calls StepAfter() when that may have changed.
  virtual bool MayPassHead() = 0;
  virtual size_t BytesToPass() { return Body().size(); }
  // Whether it takes more of the body before it has passed on what it has.
  virtual bool Gathers() const { return false; }
  virtual void DidChange() {}

  void StepAfter(TimeDelta delay = {});
  std::string_view Body() const { return std::string_view(body_).substr(passed_); }

  std::optional<HttpResponseHead> head_;
  proto::Connection connection_;
  std::optional<std::string> result_;

 private:
  void OnHead(HttpResponseHead head) override;
  bool OnData(std::string_view bytes) override;
  void OnEnd(std::string error) override;
  // Tells the client one thing, since it may destroy this.
  void Step();

  TransferClient& client_;
  std::unique_ptr<Transfer> inner_;
  std::string body_;
  size_t passed_ = 0;
  size_t cleared_ = 0;  // So many bytes may pass, but the client has yet to take them.
  bool has_refused_inner_ = false;
  bool is_refused_ = false;
  bool has_ended_ = false;
  WeakPtrFactory<RelayedTransfer> step_factory_{this};
  WeakPtrFactory<RelayedTransfer> alive_factory_{this};
};

}  // namespace bulkhead::network
