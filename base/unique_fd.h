#pragma once

#include <utility>

namespace bulkhead {

// Owns a file descriptor.
class UniqueFd {
 public:
  UniqueFd() = default;
  explicit UniqueFd(int fd) : fd_(fd) {}
  UniqueFd(UniqueFd&& other) noexcept : fd_(other.Release()) {}
  UniqueFd& operator=(UniqueFd&& other) noexcept {
    Reset(other.Release());
    return *this;
  }
  ~UniqueFd() { Reset(); }

  int Get() const { return fd_; }
  bool IsValid() const { return fd_ >= 0; }
  explicit operator bool() const { return IsValid(); }
  int Release() { return std::exchange(fd_, -1); }
  void Reset(int fd = -1);
  UniqueFd Duplicate() const;

 private:
  int fd_ = -1;
};

}  // namespace bulkhead
