#pragma once

#include <sys/types.h>

#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "base/unique_fd.h"

namespace bulkhead::ipc {

using Descriptors = std::vector<UniqueFd>;

inline constexpr size_t kMaxDescriptorsPerMessage = 8;

template <typename... Fds>
Descriptors MakeDescriptors(Fds... fds) {
  Descriptors descriptors;
  (descriptors.push_back(std::move(fds)), ...);
  return descriptors;
}

// The two ends of a channel. Both are invalid if the process is out of descriptors.
std::pair<UniqueFd, UniqueFd> CreateSocketPair();

// sendmsg() and recvmsg(), with descriptors alongside the first byte. They return what those do, but
// it is an error if a descriptor is lost.
ssize_t SendWithDescriptors(int socket, std::string_view bytes, const Descriptors& descriptors, int flags = 0);
ssize_t ReceiveWithDescriptors(int socket, std::span<char> buffer, Descriptors& descriptors, int flags = 0);

}  // namespace bulkhead::ipc
