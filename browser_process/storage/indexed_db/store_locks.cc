#include "browser_process/storage/indexed_db/store_locks.h"

#include <algorithm>

namespace bulkhead::browser::idb {

void StoreLocks::Request(uint64_t order, std::span<const uint64_t> store_ids, bool writes) {
  for (const uint64_t id : store_ids) {
    queues_[id].all.insert(order);
    if (writes) queues_[id].writers.insert(order);
  }
}

bool StoreLocks::IsGranted(uint64_t order, std::span<const uint64_t> store_ids) const {
  return std::ranges::all_of(store_ids, [&](uint64_t id) {
    const Queue& queue = queues_.at(id);
    return *queue.all.begin() == order || queue.writers.empty() || *queue.writers.begin() > order;
  });
}

void StoreLocks::Release(uint64_t order, std::span<const uint64_t> store_ids, std::set<uint64_t>& candidates) {
  for (const uint64_t id : store_ids) {
    Queue& queue = queues_[id];
    queue.all.erase(order);
    if (!queue.all.empty()) candidates.insert(*queue.all.begin());
    if (!queue.writers.erase(order)) continue;
    for (auto next = queue.all.upper_bound(order); next != queue.all.end() && !queue.writers.contains(*next); ++next)
      candidates.insert(*next);
  }
}

}  // namespace bulkhead::browser::idb
