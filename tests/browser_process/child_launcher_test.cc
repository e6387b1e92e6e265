#include "browser_process/process_model/child_launcher.h"

#include <gtest/gtest.h>

namespace bulkhead::browser {

TEST(BackOffTest, StartsLateAndIsBounded) {
  EXPECT_EQ(ChildLauncher::BackOffAfter(2), TimeDelta());
  EXPECT_LT(ChildLauncher::BackOffAfter(3), ChildLauncher::BackOffAfter(4));
  EXPECT_EQ(ChildLauncher::BackOffAfter(1000), std::chrono::milliseconds(3200));
}

}  // namespace bulkhead::browser
