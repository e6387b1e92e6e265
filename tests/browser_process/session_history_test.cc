#include "browser_process/tabs/session_history.h"

#include <gtest/gtest.h>

namespace bulkhead::browser {

class SessionHistoryTest : public ::testing::Test {
 protected:
  static constexpr FrameId kMain{1};
  static constexpr FrameId kChild{2};

  static SessionHistory::Entry EntryFor(const std::string& path) {
    return {{.url = *Url::Parse("http://a.test/" + path)}, {}};
  }
  std::string PathAt(FrameId frame, size_t index) const {
    return history_.EntryAt(frame, history_.Steps().at(index))->request.url.Pathname();
  }

  SessionHistory history_;
};

TEST_F(SessionHistoryTest, FramesShareOneLineOfSteps) {
  history_.Push(kMain, EntryFor("a"));
  history_.Push(kChild, EntryFor("x"));
  history_.Push(kChild, EntryFor("y"));
  history_.Push(kMain, EntryFor("b"));
  ASSERT_EQ(history_.Steps().size(), 3U);
  EXPECT_EQ(PathAt(kMain, 0) + PathAt(kMain, 1) + PathAt(kMain, 2), "/a/a/b");
  EXPECT_EQ(PathAt(kChild, 0) + PathAt(kChild, 1) + PathAt(kChild, 2), "/x/y/y");
  history_.Forget(kChild);
  EXPECT_EQ(history_.Steps().size(), 2U);
  EXPECT_EQ(history_.CurrentIndex(), 1U);
}

TEST_F(SessionHistoryTest, AShelvedFrameLastsAsLongAsItsParentsDocumentHasAnEntry) {
  const SessionHistory::Nesting nesting = {NavigationId{7}, 0, "x"};
  const int parent = history_.Push(kMain, {{}, NavigationId{7}});
  history_.Push(kChild, EntryFor("x"));
  history_.Push(kChild, EntryFor("y"));
  history_.Shelve(kChild, nesting);
  history_.Forget(kChild);
  EXPECT_EQ(history_.Restore(FrameId{3}, {NavigationId{7}, 0, "another"}), nullptr);
  EXPECT_EQ(history_.Restore(FrameId{3}, nesting)->request.url.Pathname(), "/y");

  history_.Shelve(FrameId{3}, nesting);
  history_.Replace(kMain, parent, EntryFor("b"));
  EXPECT_EQ(history_.Steps().size(), 1U);
}

TEST_F(SessionHistoryTest, PushingDropsWhatIsAheadAndReplacingDoesNot) {
  const int first = history_.Push(kMain, EntryFor("a"));
  history_.Push(kMain, EntryFor("b"));
  history_.Push(kMain, EntryFor("c"));
  history_.SetCurrentStep(history_.Steps()[0]);
  history_.Replace(kMain, first, EntryFor("A"));
  EXPECT_EQ(history_.Steps().size(), 3U);
  history_.Push(kMain, EntryFor("d"));
  EXPECT_EQ(history_.Steps().size(), 2U);
  EXPECT_EQ(PathAt(kMain, 0) + PathAt(kMain, 1), "/A/d");
}

TEST_F(SessionHistoryTest, ForgetsTheOldestStepsButNotWhatAFrameStillShows) {
  history_.Push(kChild, EntryFor("x"));
  for (int i = 0; i < 1000; ++i) history_.Push(kMain, EntryFor(std::to_string(i)));
  EXPECT_EQ(history_.Steps().size(), SessionHistory::kMaxSteps);
  EXPECT_EQ(history_.CurrentIndex(), SessionHistory::kMaxSteps - 1);
  EXPECT_EQ(PathAt(kMain, 0) + PathAt(kChild, 0), "/950/x");
}

}  // namespace bulkhead::browser
