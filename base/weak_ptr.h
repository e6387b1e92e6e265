#pragma once

#include <memory>

namespace bulkhead {

// A pointer that turns null when its object is destroyed. Any thread may carry it; only the object's may open it.
template <typename T>
class WeakPtr {
 public:
  WeakPtr() = default;
  explicit WeakPtr(std::weak_ptr<T> target) : target_(std::move(target)) {}

  T* Get() const { return target_.lock().get(); }

 private:
  std::weak_ptr<T> target_;
};

// Make it the last member, so that its pointers are null before the other members are destroyed.
template <typename T>
class WeakPtrFactory {
 public:
  explicit WeakPtrFactory(T* owner) : owner_(owner, [](T*) {}) {}
  WeakPtrFactory(const WeakPtrFactory&) = delete;
  WeakPtrFactory& operator=(const WeakPtrFactory&) = delete;

  WeakPtr<T> GetWeakPtr() const { return WeakPtr<T>(owner_); }
  void InvalidateWeakPtrs() {
    owner_ = std::shared_ptr<T>(owner_.get(), [](T*) {});
  }

  // Wraps `callback` so that it does nothing once the owner is gone. It may therefore capture `this`.
  template <typename Callback>
  auto Guard(Callback callback) const {
    return [owner = GetWeakPtr(), callback = std::move(callback)](auto&&... arguments) mutable {
      if (owner.Get()) callback(std::forward<decltype(arguments)>(arguments)...);
    };
  }

 private:
  std::shared_ptr<T> owner_;
};

}  // namespace bulkhead
