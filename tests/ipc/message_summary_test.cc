#include "ipc/message_summary.h"

#include <gmock/gmock.h>

#include "proto/renderer_network.pb.h"

namespace bulkhead::ipc {
namespace {

using ::testing::Pair;

TEST(MessageSummaryTest, HasOnlyTheTraceableFields) {
  proto::RendererToNetwork message;
  proto::StartFetch& fetch = *message.mutable_start_fetch();
  fetch.set_id(7);
  fetch.set_url("http://me:pw@a.test/");
  fetch.set_mode(proto::StartFetch::CORS);
  fetch.add_headers()->set_value("token");
  fetch.mutable_body()->set_inline_bytes("body");
  const std::string bytes = message.SerializeAsString();
  const MessageSummary summary = Summarize("RendererToNetwork", bytes);
  EXPECT_EQ(summary.name, "start_fetch");
  EXPECT_THAT(summary.fields,
              ::testing::ElementsAre(Pair("id", "7"), Pair("url", "http://a.test/"), Pair("mode", "CORS")));
  for (size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_THAT(Summarize("RendererToNetwork", bytes.substr(0, size)).fields, ::testing::IsEmpty());
  }
}

}  // namespace
}  // namespace bulkhead::ipc
