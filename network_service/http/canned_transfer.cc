#include "network_service/http/canned_transfer.h"

#include "base/message_loop.h"
#include "base/weak_ptr.h"

namespace bulkhead::network {
namespace {

class CannedTransfer final : public Transfer {
 public:
  CannedTransfer(CannedResponse response, TransferClient& client) : body_(std::move(response.body)), client_(client) {
    MessageLoop::Current().Runner().Post(
        weak_factory_.Guard([this, head = std::move(response.head)] mutable { client_.OnHead(std::move(head)); }));
    Resume();
  }

  void Resume() override {
    MessageLoop::Current().Runner().Post(weak_factory_.Guard([this] { SendBody(); }));
  }

 private:
  void SendBody() {
    const WeakPtr<CannedTransfer> alive = weak_factory_.GetWeakPtr();
    if (!body_.empty() && (!client_.OnData(body_) || !alive.Get())) return;
    weak_factory_.InvalidateWeakPtrs();
    client_.OnEnd("");
  }

  std::string body_;
  TransferClient& client_;
  WeakPtrFactory<CannedTransfer> weak_factory_{this};
};

}  // namespace

std::unique_ptr<Transfer> StartCannedTransfer(CannedResponse response, TransferClient& client) {
  return std::make_unique<CannedTransfer>(std::move(response), client);
}

}  // namespace bulkhead::network
