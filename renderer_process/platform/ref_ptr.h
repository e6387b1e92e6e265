#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace bulkhead {

// A reference count inside the object, for things that stay on one thread. It spares std::shared_ptr's second word
// and its atomic operations.
template <typename T>
class RefCounted {
 public:
  void AddRef() const { ++references_; }
  void Release() const {
    if (--references_ == 0) Destroy();
  }
  bool HasOneRef() const { return references_ == 1; }

  // The count is no part of an object's value.
  bool operator==(const RefCounted&) const { return true; }

 private:
  friend T;
  RefCounted() = default;
  RefCounted(const RefCounted&) {}
  RefCounted& operator=(const RefCounted&) { return *this; }  // NOLINT(bugprone-unhandled-self-assignment)

  [[gnu::noinline]] void Destroy() const { delete static_cast<const T*>(this); }

  mutable uint32_t references_ = 0;
};

template <typename T>
class RefPtr {
 public:
  RefPtr() = default;
  RefPtr(std::nullptr_t) {}
  RefPtr(T* object) : object_(object) {
    if (object_) object_->AddRef();
  }
  RefPtr(const RefPtr& other) : RefPtr(other.object_) {}
  RefPtr(RefPtr&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
  template <typename U>
    requires std::is_convertible_v<U*, T*>
  RefPtr(RefPtr<U> other) : object_(std::exchange(other.object_, nullptr)) {}
  RefPtr& operator=(RefPtr other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }
  ~RefPtr() {
    if (object_) object_->Release();
  }

  T* Get() const { return object_; }
  T* operator->() const { return object_; }
  T& operator*() const { return *object_; }
  explicit operator bool() const { return object_ != nullptr; }
  bool operator==(const RefPtr&) const = default;

 private:
  template <typename>
  friend class RefPtr;

  T* object_ = nullptr;
};

template <typename T, typename... Arguments>
RefPtr<T> MakeRef(Arguments&&... arguments) {
  return new T(std::forward<Arguments>(arguments)...);
}

}  // namespace bulkhead
