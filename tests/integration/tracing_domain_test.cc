#include "tests/integration/devtools_test.h"

namespace bulkhead::testing {
namespace {

using TracingDomainTest = DevToolsTest;

TEST_F(TracingDomainTest, GivesWhatHappensBetweenStartAndEnd) {
  ValueOf("performance.mark('before').name");
  EXPECT_EQ(Call("Tracing.end").at("message"), "Tracing is not started");
  Call("Tracing.start");
  EXPECT_THAT(TextOf(Call("Tracing.start").at("message")), HasSubstr("already been started"));
  ValueOf("performance.mark('first').name");
  Call("Tracing.end");
  const std::string events = json::serialize(Await("method", "Tracing.dataCollected"));
  EXPECT_THAT(events, ::testing::AllOf(HasSubstr(R"("name":"first")"), Not(HasSubstr(R"("name":"before")"))));
  Await("method", "Tracing.tracingComplete");

  Call("Tracing.start", {{"transferMode", "ReturnAsStream"}});
  ValueOf("performance.mark('é'.repeat(500)).name");
  Call("Tracing.end");
  const json::value handle = Await("method", "Tracing.tracingComplete").at("params").at("stream");
  std::string file;
  for (json::object piece; piece["eof"] != true; file += TextOf(piece.at("data"))) {
    piece = Call("IO.read", {{"handle", handle}, {"size", 333}});
  }
  EXPECT_FALSE(json::parse(file).at("traceEvents").as_array().empty());
  EXPECT_THAT(file, ::testing::AllOf(HasSubstr("éé"), Not(HasSubstr("\uFFFD")), Not(HasSubstr("first"))));
  Call("IO.close", {{"handle", handle}});
  EXPECT_EQ(Call("IO.read", {{"handle", handle}}).at("message"), "Invalid stream handle");
}

}  // namespace
}  // namespace bulkhead::testing
