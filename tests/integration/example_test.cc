#include <csignal>

#include "tests/integration/devtools_test.h"

namespace bulkhead::testing {

using ExampleTest = DevToolsTest;

TEST_F(ExampleTest, KillingOneSitesRendererSparesAnother) {
  server_.Route("/", HttpReply("<script>var count = 0</script>"));

  // The fixture has started a browser, with one tab.
  Load(server_.UrlOf("/", "a.test"));
  const std::string first_tab = session_;
  EXPECT_EQ(ValueOf("++count"), 1);

  OpenPage();
  Load(server_.UrlOf("/", "b.test"));
  kill(RendererOf("http://b.test"), SIGKILL);
  EXPECT_EQ(TextOf(Await("method", "Inspector.targetCrashed").at("sessionId")), session_);

  session_ = first_tab;
  EXPECT_EQ(ValueOf("++count"), 2);
}

}  // namespace bulkhead::testing
