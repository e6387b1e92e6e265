#include <array>
#include <filesystem>

#include "tests/integration/devtools_test.h"

namespace bulkhead::testing {

struct LieCase {
  const char* path;
  const char* reason;
};

// A browser whose first tab is in a renderer that lies; see lying_renderer/main.cc.
class LyingRendererTest : public DevToolsTest, public ::testing::WithParamInterface<LieCase> {
 protected:
  void SetUp() override {
    namespace fs = std::filesystem;
    const fs::path bin = fs::path(BrowserPath()).parent_path();
    fs::copy(bin / "bulkhead", folder_.PathOf("bulkhead"));
    fs::copy(ExecutableFolder() + "/lying-renderer", folder_.PathOf("bulkhead-renderer"));
    fs::create_symlink(bin / "bulkhead-renderer", folder_.PathOf("real-renderer"));
    for (const fs::path& child : fs::directory_iterator(bin)) {
      const std::string link = folder_.PathOf(child.filename().native());
      if (!fs::exists(link)) fs::create_symlink(child, link);
    }
    Launch(folder_.PathOf("bulkhead"));
  }
};

TEST_P(LyingRendererTest, EndsAloneWithAReason) {
  const std::string liars_target = target_;
  const std::string liars_session = session_;
  Call("Target.setDiscoverTargets", {{"discover", true}});
  OpenPage({});
  Page("<script>var mark = 'kept'</script>");
  Load(server_.UrlOf("/", "b.test"));

  const std::string honest_session = std::exchange(session_, liars_session);
  Call("Page.navigate", {{"url", Page("", GetParam().path)}});
  if (GetParam().path == std::string_view("/tile")) Send("Page.captureScreenshot");
  const json::value crash = Await("method", "Target.targetCrashed").at("params");
  EXPECT_EQ(TextOf(crash.at("targetId")), liars_target);
  EXPECT_THAT(TextOf(crash.at("reason")), HasSubstr(std::string("was ended for sending ") + GetParam().reason));

  session_ = honest_session;
  EXPECT_EQ(TextOf(ValueOf("mark + location.hostname")), "keptb.test");
}

constexpr auto kLieCases = std::to_array<LieCase>({
    {"/storage", "a request for another site's storage"},
    {"/databases", "a request for another site's databases"},
    {"/commands", "a malformed message about a database"},
    {"/cookies", "a fetch with a forbidden header"},
    {"/file", "a request for a file from a web page"},
    {"/commit", "a commit out of turn"},
    {"/url", "a URL that is not its document's"},
    {"/navigate", "a request about a frame that it cannot know"},
    {"/close", "a request about a frame that it cannot know"},
    {"/remove", "a change to a frame that is not its child"},
    {"/rename", "a change to another frame"},
    {"/result", "a script's result for another frame"},
    {"/origin", "a message in the name of another origin"},
    {"/post", "a message for a frame that it cannot know"},
    {"/internal", "an internal page's message from a web page"},
    {"/empty", "an unknown message"},
    {"/garbage", "a malformed message"},
    {"/tile", ""},
});

INSTANTIATE_TEST_SUITE_P(Lies, LyingRendererTest, ::testing::ValuesIn(kLieCases),
                         [](const auto& test) { return std::string(test.param.path + 1); });

}  // namespace bulkhead::testing
