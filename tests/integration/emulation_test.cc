#include "tests/integration/devtools_test.h"

namespace bulkhead::testing {

using EmulationTest = DevToolsTest;

TEST_F(EmulationTest, LocaleAndTimeZoneOutlastAChangeOfProcess) {
  Load(Page("<p>"));
  Call("Emulation.setUserAgentOverride", {{"userAgent", "Agent"}, {"acceptLanguage", "de-DE,de;q=0.9"}});
  Call("Emulation.setLocaleOverride", {{"locale", "de-DE"}});
  Call("Emulation.setTimezoneOverride", {{"timezoneId", "Asia/Tokyo"}});
  for (const char* host : {"a.test", "b.test"}) {
    Load(server_.UrlOf("/", host));
    EXPECT_EQ(
        TextOf(ValueOf(
            "[navigator.userAgent, navigator.languages, 1234.5.toLocaleString(), new Date(0).getHours()].join(' ')")),
        "Agent de-DE,de 1.234,5 9");
  }
  EXPECT_EQ(TextOf(Call("Emulation.setTimezoneOverride", {{"timezoneId", "Mars/Base"}}).at("message")),
            "Invalid timezone ID: Mars/Base");
}

TEST_F(EmulationTest, MediaChangesStyleAndCanBeChangedBack) {
  Load(Page("<style>@media print and (prefers-color-scheme: dark) { p { order: 1 } }</style><p id=p>"));
  Call("Emulation.setEmulatedMedia",
       {{"media", "print"},
        {"features", json::array{json::object{{"name", "prefers-color-scheme"}, {"value", "dark"}}}}});
  EXPECT_EQ(TextOf(ValueOf("getComputedStyle(p).order + matchMedia('screen').matches")), "1false");
  Call("Emulation.setEmulatedMedia");
  EXPECT_EQ(TextOf(ValueOf("getComputedStyle(p).order + matchMedia('screen').matches")), "0true");
}

TEST_F(EmulationTest, APagesScriptsCanBeDisabledButNotTheClients) {
  Call("Emulation.setScriptExecutionDisabled", {{"value", true}});
  Load(Page("<body onload='ran = 1'><script>ran = 2</script><script type=module>window.ran = 3</script>"));
  EXPECT_EQ(TextOf(ValueOf("typeof ran")), "undefined");
}

}  // namespace bulkhead::testing
