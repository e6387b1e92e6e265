#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <span>

namespace bulkhead::browser::idb {

// Which transactions of one database may run. They are known by their order of creation. One that writes waits for all
// earlier ones that share a store with it, and one that reads for the earlier writers.
// https://w3c.github.io/IndexedDB/#transaction-scheduling
class StoreLocks {
 public:
  void Request(uint64_t order, std::span<const uint64_t> store_ids, bool writes);
  bool IsGranted(uint64_t order, std::span<const uint64_t> store_ids) const;
  // Adds those that may be granted now to `candidates`.
  void Release(uint64_t order, std::span<const uint64_t> store_ids, std::set<uint64_t>& candidates);

 private:
  struct Queue {
    std::set<uint64_t> all;
    std::set<uint64_t> writers;
  };
  std::map<uint64_t, Queue> queues_;
};

}  // namespace bulkhead::browser::idb
