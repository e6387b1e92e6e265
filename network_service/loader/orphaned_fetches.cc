#include "network_service/loader/orphaned_fetches.h"

#include <chrono>
#include <utility>

#include "base/message_loop.h"

namespace bulkhead::network {

class OrphanedFetches::Orphan final : public FetchSink {
 public:
  Orphan(OrphanedFetches& owner, uint64_t id, std::unique_ptr<FetchJob> job)
      : owner_(owner), id_(id), job_(std::move(job)) {
    job_->SetSink(*this);
  }

  void OnResponse(proto::ResponseHead) override {}
  bool IsFull() override { return false; }
  void OnBody(std::string_view) override {}
  void OnEnd(std::string) override { owner_.orphans_.erase(uint64_t{id_}); }

 private:
  OrphanedFetches& owner_;
  const uint64_t id_;
  std::unique_ptr<FetchJob> job_;
};

OrphanedFetches::OrphanedFetches() = default;
OrphanedFetches::~OrphanedFetches() = default;

void OrphanedFetches::Adopt(std::unique_ptr<FetchJob> job) {
  constexpr std::chrono::seconds kGrace{30};
  if (orphans_.size() == kMaxCount) orphans_.erase(orphans_.begin());
  const uint64_t id = ++last_id_;
  orphans_[id] = std::make_unique<Orphan>(*this, id, std::move(job));
  MessageLoop::Current().Runner().PostDelayed(kGrace, weak_factory_.Guard([this, id] { orphans_.erase(id); }));
}

}  // namespace bulkhead::network
