#include <gtest/gtest.h>
#include <sys/socket.h>

#include <array>

#include "base/files.h"
#include "ipc/endpoint.h"
#include "proto/browser_renderer.pb.h"
#include "tests/fuzz/fuzz.h"

namespace bulkhead::ipc {
namespace {

// What an honest peer writes for a message and a request.
std::string HonestBytes() {
  auto [ours, theirs] = CreateSocketPair();
  const Endpoint<proto::BrowserToRenderer, proto::RendererToBrowser> peer(
      std::move(ours), [](const auto&) {}, [](CloseReason) {});
  proto::RendererToBrowser message;
  message.mutable_document_event()->mutable_begin_navigation()->set_url("http://a.test/");
  peer.Send(message);
  peer.Request(message, {}, [](const auto&) {});
  std::array<char, 1000> bytes{};
  return {bytes.data(), static_cast<size_t>(recv(theirs.Get(), bytes.data(), bytes.size(), 0))};
}

// Whatever comes, the channel closes once, and the request that was waiting has ended by then or with it.
TEST(FuzzTest, Channel) {
  MessageLoop loop(PumpType::kIo);
  const auto run = [&loop](std::string_view bytes) {
    auto [ours, theirs] = CreateSocketPair();
    int closings = 0;
    int answers = 0;
    const Endpoint<proto::RendererToBrowser, proto::BrowserToRenderer> endpoint(
        std::move(ours), [](const auto&) {},
        [&](CloseReason) {
          ++closings;
          loop.Quit();
        });
    endpoint.Request({}, {}, [&answers](const auto&) { ++answers; });
    WriteAll(theirs.Get(), bytes);
    shutdown(theirs.Get(), SHUT_WR);
    loop.Run();
    loop.RunUntilIdle();
    EXPECT_EQ(closings, 1);
    EXPECT_EQ(answers, 1);
  };
  testing::Fuzz({.seeds = {HonestBytes()}, .run = run});
}

}  // namespace
}  // namespace bulkhead::ipc
