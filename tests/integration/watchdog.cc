// Ends the program when a test hangs, and names the test. CTest's own timeout could name only the program.

#include <gtest/gtest.h>
#include <unistd.h>

#include <csignal>
#include <format>

namespace bulkhead::testing {
namespace {

class Watchdog : public ::testing::EmptyTestEventListener {
 private:
  static constexpr unsigned kPatienceInSeconds = 300;

  void OnTestStart(const ::testing::TestInfo& test) override {
    static std::string complaint;
    complaint = std::format("[  FAILED  ] {}.{} hangs\n", test.test_suite_name(), test.name());
    std::signal(SIGALRM, [](int) {
      [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, complaint.data(), complaint.size());
      _exit(1);
    });
    alarm(kPatienceInSeconds);
  }
};

[[maybe_unused]] const bool kIsWatching = (::testing::UnitTest::GetInstance()->listeners().Append(new Watchdog), true);

}  // namespace
}  // namespace bulkhead::testing
