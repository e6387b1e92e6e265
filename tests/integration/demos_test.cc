#include "tests/integration/browser_test.h"

namespace bulkhead::testing {

using DemosTest = BrowserTest;

TEST_F(DemosTest, ModelsShowsWhoSharesARenderer) {
  const Outcome outcome = RunBrowser({"--demo=models"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const auto section = [&](const std::string& title) {
    const size_t start = outcome.out.find(title + ':');
    return outcome.out.substr(start, outcome.out.find("\n\n", start) - start) + '\n';
  };
  EXPECT_THAT(section("--site-per-process"), HasSubstr(": tab 2 (a.test), tab 2's popup (www.a.test)\n"));
  EXPECT_THAT(section("--site-per-process"), HasSubstr(": tab 1's frame (b.test)\n"));
  EXPECT_THAT(section("--process-per-site"), HasSubstr(": tab 1's frame (b.test), tab 3 (b.test)\n"));
  EXPECT_THAT(section("--process-per-tab"), HasSubstr(": tab 1 (a.test), tab 1's frame (b.test)\n"));
  EXPECT_THAT(section("--single-process"), HasSubstr("1 process,"));
}

TEST_F(DemosTest, HangStopsTheScriptAndKeepsThePage) {
  const Outcome outcome = RunBrowser({"--demo=hang"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("a.test is not responding"));
  EXPECT_THAT(outcome.out, HasSubstr("a.test 0  b.test"));
}

TEST_F(DemosTest, PluginFailsInBothPagesAndComesBack) {
  const Outcome outcome = RunBrowser({"--demo=plugin"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("b.test/?pdf shows \"The plugin for application/pdf has crashed.\""));
  EXPECT_THAT(outcome.out, HasSubstr("new plugin process.\nThe box in a.test/?pdf shows the PDF."));
}

TEST_F(DemosTest, ChaosLosesNoDataAndRepeatsItsChoices) {
  const Outcome outcome = RunBrowser({"--demo=chaos:7"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("crashed, and was reloaded"));
  EXPECT_THAT(outcome.out, Not(HasSubstr("cookie lost")));
  EXPECT_EQ(RunBrowser({"--demo=chaos:7"}).out, outcome.out);
}

}  // namespace bulkhead::testing
