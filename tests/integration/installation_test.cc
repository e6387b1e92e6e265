#include <filesystem>

#include "tests/integration/browser_test.h"

namespace bulkhead::testing {

// A copy of the executables, under a path with a space, that a test may damage.
class InstallationTest : public BrowserTest {
 protected:
  void SetUp() override {
    std::filesystem::create_directory(home_);
    std::filesystem::copy(ExecutableFolder() + "/../bin", home_ + "/bin");
  }

  // Makes a child ask for a library that no machine has.
  void RenameLibrary(const std::string& child, std::string_view library) {
    const std::string path = home_ + "/bin/" + child;
    std::string bytes = bulkhead::ReadFile(path).value();
    bytes.replace(bytes.find(library), 6, "libnot");
    ASSERT_TRUE(WriteFileAtomically(path, bytes));
    std::filesystem::permissions(path, std::filesystem::perms::owner_all);
  }

  Outcome TakeScreenshot(const std::string& program) {
    Arguments command = Command({"--screenshot=" + folder_.PathOf("a.png"), Page("text")});
    command.front() = program;
    return Subprocess(command).Wait();
  }

  void ExpectIncomplete(std::string_view cause) {
    const Outcome outcome = TakeScreenshot(home_ + "/bin/bulkhead");
    ExpectRefusal(outcome, 1, cause);
    EXPECT_THAT(outcome.err, HasSubstr("install Bulkhead again"));
  }

  const std::string home_ = folder_.PathOf("my copy");
};

TEST_F(InstallationTest, FindsItsChildrenThroughALink) {
  std::filesystem::create_symlink(home_ + "/bin/bulkhead", folder_.PathOf("link"));
  const Outcome outcome = TakeScreenshot(folder_.PathOf("link"));
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
}

TEST_F(InstallationTest, AHomeThatCannotBeWrittenGetsOneLineAndThePicture) {
  const std::string config =
      folder_.Write("fonts.conf", "<fontconfig><dir>" + DataPath("fonts") +
                                      "</dir><cachedir prefix='xdg'>fontconfig</cachedir></fontconfig>");
  const Outcome outcome = RunBrowser({"--screenshot=" + folder_.PathOf("a.png"), Page("text")},
                                     {"HOME=/dev/null", "XDG_CACHE_HOME=", "FONTCONFIG_FILE=" + config});
  ExpectRefusal(outcome, 0, "set XDG_CACHE_HOME");
  EXPECT_TRUE(bulkhead::ReadFile(folder_.PathOf("a.png")));
}

TEST_F(InstallationTest, NamesAMissingChild) {
  std::filesystem::remove(home_ + "/bin/bulkhead-renderer");
  ExpectIncomplete("bulkhead-renderer: No such file");
}

TEST_F(InstallationTest, NamesALibraryThatTheRendererLacks) {
  RenameLibrary("bulkhead-renderer", "libcairo.so");
  ExpectIncomplete("libnotro.so");
}

TEST_F(InstallationTest, NamesALibraryThatTheNetworkServiceLacks) {
  RenameLibrary("bulkhead-network", "libcurl.so");
  ExpectIncomplete("libnotl.so");
}

TEST_F(InstallationTest, NamesALibraryThatTheGpuProcessLacks) {
  RenameLibrary("bulkhead-gpu", "libdeflate.so");
  ExpectIncomplete("libnotlate.so");
}

}  // namespace bulkhead::testing
