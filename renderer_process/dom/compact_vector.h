#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <new>
#include <span>
#include <utility>

namespace bulkhead::dom {

// A vector the size of one pointer, whose size and capacity sit in front of its items. Every element has two, and
// most are empty.
template <typename T>
class CompactVector {
 public:
  CompactVector() = default;
  CompactVector(const CompactVector&) = delete;
  CompactVector& operator=(const CompactVector&) = delete;
  ~CompactVector() {
    Clear();
    ::operator delete(header_);
  }

  std::span<T> Items() const {
    return header_ ? std::span<T>(reinterpret_cast<T*>(header_ + 1), header_->size) : std::span<T>();
  }

  void Reserve(uint32_t capacity) {
    if (capacity <= (header_ ? header_->capacity : 0)) return;
    const std::span<T> items = Items();
    auto* grown = new (::operator new(sizeof(Header) + capacity * sizeof(T)))
        Header{.size = static_cast<uint32_t>(items.size()), .capacity = capacity};
    std::uninitialized_move(items.begin(), items.end(), reinterpret_cast<T*>(grown + 1));
    std::destroy(items.begin(), items.end());
    ::operator delete(std::exchange(header_, grown));
  }

  void Append(T item) {
    if (!header_ || header_->size == header_->capacity) Reserve(header_ ? header_->capacity * 2 : 2);
    std::construct_at(reinterpret_cast<T*>(header_ + 1) + header_->size++, std::move(item));
  }

  void Erase(size_t index) {
    const std::span<T> items = Items();
    std::move(items.begin() + index + 1, items.end(), items.begin() + index);
    std::destroy_at(&items.back());
    --header_->size;
  }

  void Clear() {
    if (!header_) return;
    std::destroy_n(Items().begin(), header_->size);
    header_->size = 0;
  }

 private:
  struct alignas(T) Header {
    uint32_t size;
    uint32_t capacity;
  };

  Header* header_ = nullptr;
};

}  // namespace bulkhead::dom
