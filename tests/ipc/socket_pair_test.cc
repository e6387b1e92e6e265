#include "ipc/socket_pair.h"

#include <gtest/gtest.h>
#include <sys/resource.h>

#include <array>

namespace bulkhead::ipc {
namespace {

TEST(SocketPairTest, LosingADescriptorIsAnError) {
  const auto [sender, receiver] = CreateSocketPair();
  for (int i = 0; i < 2; ++i)
    ASSERT_EQ(SendWithDescriptors(sender.Get(), "x", MakeDescriptors(CreateSocketPair().first)), 1);
  std::array<char, 1> byte;
  Descriptors received;
  EXPECT_EQ(ReceiveWithDescriptors(receiver.Get(), byte, received), 1);

  rlimit usual;
  ASSERT_EQ(getrlimit(RLIMIT_NOFILE, &usual), 0);
  const rlimit none = {0, usual.rlim_max};
  ASSERT_EQ(setrlimit(RLIMIT_NOFILE, &none), 0);
  const ssize_t count = ReceiveWithDescriptors(receiver.Get(), byte, received);
  ASSERT_EQ(setrlimit(RLIMIT_NOFILE, &usual), 0);
  EXPECT_EQ(count, -1);
  EXPECT_EQ(received.size(), 1u);
}

}  // namespace
}  // namespace bulkhead::ipc
