#include "ipc/socket_pair.h"

#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "base/check.h"

namespace bulkhead::ipc {
namespace {

struct ControlBuffer {
  alignas(cmsghdr) std::array<char, CMSG_SPACE(kMaxDescriptorsPerMessage * sizeof(int))> bytes = {};
};

}  // namespace

std::pair<UniqueFd, UniqueFd> CreateSocketPair() {
  std::array<int, 2> ends = {-1, -1};
  socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
  return {UniqueFd(ends[0]), UniqueFd(ends[1])};
}

ssize_t SendWithDescriptors(int socket, std::string_view bytes, const Descriptors& descriptors, int flags) {
  CHECK(descriptors.size() <= kMaxDescriptorsPerMessage);
  iovec data = {.iov_base = const_cast<char*>(bytes.data()), .iov_len = bytes.size()};
  msghdr message = {.msg_iov = &data, .msg_iovlen = 1};
  ControlBuffer control;
  if (!descriptors.empty()) {
    message.msg_control = control.bytes.data();
    message.msg_controllen = CMSG_SPACE(descriptors.size() * sizeof(int));
    cmsghdr* header = CMSG_FIRSTHDR(&message);
    header->cmsg_len = CMSG_LEN(descriptors.size() * sizeof(int));
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    int* next = reinterpret_cast<int*>(CMSG_DATA(header));
    for (const UniqueFd& descriptor : descriptors) *next++ = descriptor.Get();
  }
  return TEMP_FAILURE_RETRY(sendmsg(socket, &message, flags | MSG_NOSIGNAL));
}

ssize_t ReceiveWithDescriptors(int socket, std::span<char> buffer, Descriptors& descriptors, int flags) {
  iovec data = {.iov_base = buffer.data(), .iov_len = buffer.size()};
  ControlBuffer control;
  msghdr message = {
      .msg_iov = &data, .msg_iovlen = 1, .msg_control = control.bytes.data(), .msg_controllen = control.bytes.size()};
  const ssize_t count = TEMP_FAILURE_RETRY(recvmsg(socket, &message, flags | MSG_CMSG_CLOEXEC));
  if (count < 0) return count;
  for (cmsghdr* header = CMSG_FIRSTHDR(&message); header; header = CMSG_NXTHDR(&message, header)) {
    if (header->cmsg_level != SOL_SOCKET || header->cmsg_type != SCM_RIGHTS) continue;
    const std::span fds(reinterpret_cast<int*>(CMSG_DATA(header)), (header->cmsg_len - CMSG_LEN(0)) / sizeof(int));
    for (const int fd : fds) descriptors.emplace_back(fd);
  }
  if (!(message.msg_flags & MSG_CTRUNC)) return count;
  // The kernel has dropped some, and a later message's would be taken for them.
  errno = EMFILE;
  return -1;
}

}  // namespace bulkhead::ipc
