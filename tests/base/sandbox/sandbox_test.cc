#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <functional>
#include <thread>

#include "base/sandbox/landlock.h"
#include "base/sandbox/seccomp.h"
#include "tests/support/temp_folder.h"

namespace bulkhead::sandbox {
namespace {

// Whether `attempt` returns true in a child process, after `seal`.
bool SucceedsAfter(const std::function<void()>& seal, const std::function<bool()>& attempt) {
  const pid_t child = fork();
  if (child == 0) {
    seal();
    _exit(attempt() ? 0 : 1);
  }
  int status = 0;
  waitpid(child, &status, 0);
  EXPECT_TRUE(WIFEXITED(status));
  return status == 0;
}

bool SucceedsUnder(Policy policy, const std::function<bool()>& attempt) {
  return SucceedsAfter([policy] { SeccompFilter(policy).Apply(); }, attempt);
}

}  // namespace

TEST(SeccompTest, NoPolicyAllowsWritingRunningOrSignallingAndOnlyTheZygoteForks) {
  const testing::TempFolder folder;
  const std::string file = folder.Write("file", "text");
  const pid_t parent = getpid();
  for (const Policy policy :
       {Policy::kCompute, Policy::kGraphics, Policy::kNetwork, Policy::kZygote, Policy::kProgram}) {
    EXPECT_FALSE(SucceedsUnder(policy, [&] { return open(file.c_str(), O_WRONLY) >= 0; }));
    EXPECT_FALSE(SucceedsUnder(policy, [&] { return open(file.c_str(), O_RDONLY | O_TRUNC) >= 0; }));
    EXPECT_FALSE(SucceedsUnder(policy, [&] { return unlink(file.c_str()) == 0; }));
    EXPECT_FALSE(SucceedsUnder(policy, [] { return execl("/bin/true", "true", nullptr) == 0; }));
    EXPECT_EQ(SucceedsUnder(policy, [] { return fork() >= 0; }), policy == Policy::kZygote);
    EXPECT_FALSE(SucceedsUnder(policy, [&] { return kill(parent, 0) == 0; }));
    EXPECT_FALSE(SucceedsUnder(policy, [] { return socket(AF_UNIX, SOCK_STREAM, 0) >= 0; }));
  }
}

TEST(SeccompTest, OnlyTheNetworkPolicyHasFilesAndSockets) {
  const testing::TempFolder folder;
  const std::string file = folder.Write("file", "text");
  for (const Policy policy : {Policy::kCompute, Policy::kGraphics, Policy::kNetwork, Policy::kProgram}) {
    const bool allowed = policy == Policy::kNetwork;
    struct stat status = {};
    EXPECT_EQ(SucceedsUnder(policy, [&] { return open(file.c_str(), O_RDONLY) >= 0; }), allowed);
    EXPECT_EQ(SucceedsUnder(policy, [&] { return fstatat(0, file.c_str(), &status, AT_EMPTY_PATH) == 0; }), allowed);
    EXPECT_EQ(SucceedsUnder(policy, [] { return socket(AF_INET, SOCK_STREAM, 0) >= 0; }), allowed);
  }
}

TEST(SeccompTest, ThreadsAndOpenDescriptorsStillWork) {
  EXPECT_TRUE(SucceedsUnder(Policy::kCompute, [] {
    bool worked = false;
    std::thread([&] {
      struct stat status = {};
      worked = fstatat(STDERR_FILENO, "", &status, AT_EMPTY_PATH) == 0;
    }).join();
    return worked;
  }));
}

TEST(SeccompTest, ACallOfAnotherArchitectureEndsEveryThread) {
  const pid_t child = fork();
  if (child == 0) {
    SeccompFilter(Policy::kCompute).Apply();
    constexpr long kX32Bit = 0x40000000;
    std::jthread([] { syscall(kX32Bit | SYS_getpid); }).join();
    _exit(0);
  }
  int status = 0;
  waitpid(child, &status, 0);
  EXPECT_EQ(WTERMSIG(status), SIGSYS);
}

TEST(LandlockTest, LeavesOnlyTheListedPathsReadable) {
  if (!SucceedsAfter([] {}, [] { return RestrictFilesTo({}); })) GTEST_SKIP() << "this kernel has no Landlock";
  const testing::TempFolder folder;
  const std::string listed = folder.Write("listed/file", "text");
  const std::string other = folder.Write("other", "text");
  const auto seal = [&] { RestrictFilesTo({folder.PathOf("listed"), folder.PathOf("absent")}); };
  EXPECT_TRUE(SucceedsAfter(seal, [&] { return open(listed.c_str(), O_RDONLY) >= 0; }));
  EXPECT_FALSE(SucceedsAfter(seal, [&] { return open(listed.c_str(), O_WRONLY) >= 0; }));
  EXPECT_FALSE(SucceedsAfter(seal, [&] { return open(other.c_str(), O_RDONLY) >= 0; }));
}

}  // namespace bulkhead::sandbox
