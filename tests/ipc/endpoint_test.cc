#include "ipc/endpoint.h"

#include <gtest/gtest.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/files.h"
#include "base/thread.h"
#include "ipc/byte_ring.h"
#include "ipc/payload.h"

namespace bulkhead::ipc {

// Both ends live on the test's thread, and receive through an I/O thread, as in the browser.
class EndpointTest : public ::testing::Test {
 protected:
  using Message = proto::Payload;
  using TestEndpoint = Endpoint<Message, Message>;

  static Message Text(std::string text) {
    Message message;
    message.set_inline_bytes(std::move(text));
    return message;
  }

  std::unique_ptr<TestEndpoint> Open(UniqueFd socket, TestEndpoint::MessageHandler on_message = [](const auto&) {}) {
    return std::make_unique<TestEndpoint>(Peer<Message, Message>(std::move(socket), io_.Runner()),
                                          std::move(on_message), [this](CloseReason reason) {
                                            close_reason_ = reason;
                                            loop_.Quit();
                                          });
  }

  MessageLoop loop_;
  Thread io_{"io", PumpType::kIo};
  std::pair<UniqueFd, UniqueFd> ends_ = CreateSocketPair();
  std::optional<CloseReason> close_reason_;
};

TEST_F(EndpointTest, AFloodArrivesWholeAndInOrderWithItsDescriptors) {
  constexpr int kCount = 300;
  const auto text_of = [](int i) { return std::to_string(i) + std::string(i % 3 * 60'000, 'x'); };
  int received = 0;
  const auto receiver = Open(std::move(ends_.first), [&](const Received<Message>& next) {
    EXPECT_TRUE(ReadPayload(next.message, next.descriptors) == text_of(received)) << received;
    if (++received == kCount) loop_.Quit();
  });
  const auto sender = Open(std::move(ends_.second));
  for (int i = 0; i < kCount; ++i) {
    Message message;
    Descriptors descriptors = WritePayload(text_of(i), message);
    sender->Send(message, std::move(descriptors));
  }
  loop_.Run();
  EXPECT_EQ(received, kCount);
}

TEST_F(EndpointTest, ARequestEndsWithAReplyOrWithThePeer) {
  std::unique_ptr<TestEndpoint> server;
  server = Open(std::move(ends_.first), [&](const Received<Message>& request) {
    if (request.message.inline_bytes() == "die") return server.reset();
    server->Reply(request.request_id, Text("pong"));
  });
  const auto client = Open(std::move(ends_.second));
  std::string replies;
  const auto note = [&](const auto& reply) { replies += reply ? reply->message.inline_bytes() : " nothing"; };
  client->Request(Text("ping"), {}, note);
  client->Request(Text("die"), {}, note);
  loop_.Run();
  client->Request(Text("late"), {}, note);
  loop_.RunUntilIdle();
  EXPECT_EQ(replies, "pong nothing nothing");
  EXPECT_EQ(close_reason_, CloseReason::kPeerClosed);
}

TEST_F(EndpointTest, ABlockingCallEndsWhenThePeerDies) {
  const auto client = Open(std::move(ends_.first));
  io_.Runner().Post([socket = std::move(ends_.second)] {});
  EXPECT_FALSE(client->Call(Text("anyone?")));
}

TEST_F(EndpointTest, GarbageClosesTheChannel) {
  const std::string no_flow(12, '\0');
  const std::string too_long(24, '\x7F');
  const std::string bad_protobuf = std::string("\1\0\0\0\0\0\0\0\0\0\0\0", 12) + no_flow + '\xFF';
  const std::string unasked_reply = std::string("\0\0\0\0\5\0\0\0\1\0\0\0", 12) + no_flow;
  const std::string missing_descriptor = std::string("\0\0\0\0\0\0\0\0\0\0\1\0", 12) + no_flow;
  for (const std::string& garbage : {too_long, bad_protobuf, unasked_reply, missing_descriptor}) {
    auto [ours, theirs] = CreateSocketPair();
    const auto endpoint = Open(std::move(ours), [](const auto&) { FAIL(); });
    WriteAll(theirs.Get(), garbage);
    loop_.Run();
    EXPECT_EQ(std::exchange(close_reason_, std::nullopt), CloseReason::kMalformedMessage);
  }
}

TEST(SharedMemoryTest, IsSharedAndCannotBeResized) {
  std::optional<SharedMemory> ours = SharedMemory::Create(4096);
  const UniqueFd fd = ours->TakeDescriptor();
  const std::optional<SharedMemory> theirs = SharedMemory::Map(fd);
  ours->Bytes()[9] = std::byte{'x'};
  EXPECT_EQ(theirs->Text()[9], 'x');
  EXPECT_NE(ftruncate(fd.Get(), 0), 0);
}

TEST(SharedMemoryTest, RefusesARegionThatIsNotSealed) {
  const UniqueFd fd(memfd_create("unsealed", 0));
  ASSERT_EQ(ftruncate(fd.Get(), 4096), 0);
  EXPECT_FALSE(SharedMemory::Map(fd));
  EXPECT_FALSE(SharedMemory::Map(UniqueFd()));
}

TEST(ByteRingTest, WrapsAround) {
  std::optional<ByteRing> writer = ByteRing::CreateForWriting();
  std::optional<ByteRing> reader = ByteRing::MapForReading(writer->TakeDescriptor());
  writer->Write(std::string(ByteRing::kCapacity - 2, '-'));
  reader->Read(ByteRing::kCapacity - 2, nullptr);
  writer->Write("around");
  std::string text;
  reader->Read(6, &text);
  EXPECT_EQ(text, "around");
}

}  // namespace bulkhead::ipc
