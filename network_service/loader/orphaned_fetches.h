#pragma once

#include <cstdint>
#include <map>
#include <memory>

#include "base/weak_ptr.h"
#include "network_service/loader/fetch_job.h"

namespace bulkhead::network {

// The keepalive fetches whose documents have gone. Each runs on for a while, with nobody to read its response.
// https://fetch.spec.whatwg.org/#request-keepalive-flag
class OrphanedFetches {
 public:
  static constexpr size_t kMaxCount = 2048;

  OrphanedFetches();
  ~OrphanedFetches();

  void Adopt(std::unique_ptr<FetchJob> job);

 private:
  class Orphan;

  std::map<uint64_t, std::unique_ptr<Orphan>> orphans_;
  uint64_t last_id_ = 0;
  WeakPtrFactory<OrphanedFetches> weak_factory_{this};
};

}  // namespace bulkhead::network
