#pragma once

#include <span>
#include <utility>
#include <vector>

#include "renderer_process/platform/ref_ptr.h"

namespace bulkhead::css {

// An immutable list that costs one pointer to copy, so that inheriting a font list or a shadow allocates nothing.
template <typename T>
class SharedList {
 public:
  using value_type = T;

  SharedList() = default;
  explicit SharedList(std::vector<T> items) {
    if (!items.empty()) storage_ = MakeRef<Storage>(std::move(items));
  }

  std::span<const T> Items() const { return storage_ ? std::span<const T>(storage_->items) : std::span<const T>(); }
  const T* begin() const { return Items().data(); }
  const T* end() const { return begin() + size(); }
  size_t size() const { return Items().size(); }
  bool empty() const { return !storage_; }
  const T& operator[](size_t index) const { return storage_->items[index]; }

  // The lists of the background properties repeat until they are as long as background-image's.
  T CyclicAt(size_t index, const T& if_empty) const { return empty() ? if_empty : (*this)[index % size()]; }

  bool operator==(const SharedList& other) const {
    return storage_ == other.storage_ || (storage_ && other.storage_ && storage_->items == other.storage_->items);
  }

 private:
  struct Storage : RefCounted<Storage> {
    explicit Storage(std::vector<T> list) : items(std::move(list)) {}
    std::vector<T> items;
  };
  RefPtr<Storage> storage_;
};

}  // namespace bulkhead::css
