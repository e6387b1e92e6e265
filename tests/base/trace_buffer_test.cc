#include "base/trace_buffer.h"

#include <gtest/gtest.h>
#include <sys/mman.h>

#include <random>

#include "base/message_loop.h"

namespace bulkhead::trace {
namespace {

class TraceBufferTest : public ::testing::Test {
 protected:
  TraceBufferTest() {
    buffer_.Open(Level::kTrace);
    buffer_.StartRecording();
  }
  ~TraceBufferTest() override {
    buffer_.Close();
    Instant("test", "notices the closing");
    madvise(region_.data(), kBufferSize, MADV_DONTNEED);
  }

  const std::span<std::byte> region_{
      static_cast<std::byte*>(mmap(nullptr, kBufferSize, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)),
      kBufferSize};
  const Buffer buffer_{region_};
};

TEST_F(TraceBufferTest, ATaskIsJoinedToItsPost) {
  MessageLoop loop;
  loop.Runner().Post([] { Instant("test", "inside", {{"text", "é"}, {"number", 1.5}}); });
  const int line = __LINE__ - 1;
  loop.RunUntilIdle();
  const Snapshot snapshot = buffer_.Read();
  const std::vector<Event>& events = snapshot.events;
  ASSERT_EQ(events.size(), 5u);
  EXPECT_EQ(events[0].phase, Phase::kThreadName);
  EXPECT_NE(events[1].flow, FlowId::kNone);
  EXPECT_EQ(events[1].flow, events[2].flow);
  EXPECT_EQ(events[2].Text("posted_from"), "base/trace_buffer_test.cc:" + std::to_string(line));
  EXPECT_EQ(events[3].Text("text"), "é");
  EXPECT_EQ(events[3].Number("number"), 1.5);
  EXPECT_EQ(events[4].phase, Phase::kEnd);
}

TEST_F(TraceBufferTest, StopsAtItsLimit) {
  while (IsRecording()) Instant("", "");
  EXPECT_TRUE(buffer_.IsFull());
  EXPECT_EQ(buffer_.Read().events.size(), kMaxEventsPerProcess);
}

TEST_F(TraceBufferTest, WhateverAWriterLeavesIsReadWithinBounds) {
  for (int count = 0; count < 50; ++count) Instant("test", "event", {{"key", "value"}});
  std::minstd_rand random(1);  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  for (int round = 0; round < 500; ++round) {
    region_[32 + random() % 3000] = static_cast<std::byte>(random());
    const Snapshot snapshot = buffer_.Read();
    for (const Event& event : snapshot.events) {
      EXPECT_LE(event.name.data() + event.name.size(), snapshot.bytes.data() + snapshot.bytes.size());
    }
  }
}

TEST(SafeUrlTest, DropsCredentialsAndContents) {
  EXPECT_EQ(SafeUrl("https://me:pw@a.test/x?y"), "https://a.test/x?y");
  EXPECT_EQ(SafeUrl("//me:pw@a.test/"), "http://a.test/");
  EXPECT_EQ(SafeUrl("http://me:pw@bad host/"), "…bad host/");
  EXPECT_EQ(SafeUrl(" DATA:text/html,private"), "data:text/html,…");
  EXPECT_EQ(SafeUrl("/relative"), "/relative");
}

}  // namespace
}  // namespace bulkhead::trace
