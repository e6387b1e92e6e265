#include <csignal>
#include <filesystem>

#include "tests/integration/browser_test.h"

namespace bulkhead::testing {

class ProfileTest : public BrowserTest {
 protected:
  std::string ProfileFlag() const { return "--user-data-dir=" + folder_.PathOf("my profile"); }
  std::string DatabasePath() const { return folder_.PathOf("my profile/profile.sqlite"); }

  // The value of `script`, in a browser of its own.
  std::string RunWithProfile(const std::string& script) {
    const Outcome outcome =
        RunBrowser({ProfileFlag(), "--dump-dom",
                    Page("<script>document.documentElement.replaceChildren(eval(`" + script + "`))</script>")});
    return outcome.status == 0 ? outcome.out.substr(6, outcome.out.find('<', 6) - 6) : outcome.err;
  }
};

TEST_F(ProfileTest, KeepsWhatShouldLastAndNothingElse) {
  RunWithProfile(
      R"(for (const line of ['kept=1; Max-Age=99', 'brief=1', 'was=1; Max-Age=99', 'was=2']) document.cookie = line;
    localStorage.gone = 1; localStorage.clear(); localStorage.half = String.fromCharCode(0xD800); localStorage[''] = '';
    localStorage.removed = 1; delete localStorage.removed; sessionStorage.step = 2)");
  EXPECT_EQ(
      RunWithProfile("[document.cookie, localStorage.length, localStorage.half.charCodeAt(0), sessionStorage.length]"),
      "kept=1,2,55296,0");
  namespace fs = std::filesystem;
  EXPECT_EQ(fs::status(folder_.PathOf("my profile")).permissions(), fs::perms::owner_all);
  EXPECT_EQ(fs::status(DatabasePath()).permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(ProfileTest, IsLockedWhileInUseAndSurvivesAKill) {
  Subprocess first(Command({ProfileFlag(), Page("<script>localStorage.a = 'zz'; console.log('set')</script>")}));
  ASSERT_EQ(first.ReadLine(), "set");
  ExpectRefusal(RunBrowser({ProfileFlag(), "--dump-dom", "about:blank"}), 2, "is in use by another browser");
  // The value is in the last pages of the log, and a commit is written with its last page.
  std::string log;
  ASSERT_TRUE(Eventually([&] {
    const std::string before = std::exchange(log, bulkhead::ReadFile(DatabasePath() + "-wal").value_or(""));
    size_t copies = 0;
    for (size_t at = 0; (at = log.find(server_.UrlOf(""), at)) != std::string::npos; ++at) ++copies;
    return copies == 2 && log == before;  // In the table and in its index.
  }));
  first.Signal(SIGKILL);
  first.Wait();
  EXPECT_EQ(RunWithProfile("localStorage.a"), "zz");
}

TEST_F(ProfileTest, ADamagedOrNewerProfileIsRefusedUntouched) {
  RunWithProfile("localStorage.a = 1");
  const std::string good = bulkhead::ReadFile(DatabasePath()).value();
  std::string newer = good;
  newer[63] = 2;  // The last byte of SQLite's user_version.
  for (const std::string& bad :
       {newer, good.substr(0, 4096) + std::string(good.size() - 4096, 'x'), std::string(500, 'x')}) {
    folder_.Write("my profile/profile.sqlite", bad);
    ExpectRefusal(RunBrowser({ProfileFlag(), "--dump-dom", "about:blank"}), 2,
                  bad == newer ? "has format 2" : "the profile");
    EXPECT_TRUE(bulkhead::ReadFile(DatabasePath()) == bad);
  }
}

// To the browser, a limit on the size of its files is a full disk. Shared memory counts too, so it cannot be tiny.
TEST_F(ProfileTest, AFullDiskIsReportedAndLosesNothingThatWasStored) {
  RunWithProfile("localStorage.old = 'kept'");
  Arguments command =
      Command({ProfileFlag(), "--dump-dom", Page("<script>localStorage.big = 'x'.repeat(4e6)</script>")});
  command.insert(command.begin(), {"bash", "-c", R"(trap '' XFSZ; ulimit -f 6000; exec "$@")", "bash"});
  EXPECT_THAT(Subprocess(command).Wait().err, HasSubstr("cannot write the profile"));
  EXPECT_EQ(RunWithProfile("[localStorage.old, localStorage.length]"), "kept,1");
}

TEST_F(ProfileTest, StorageActsAsAMapWithAQuota) {
  EXPECT_EQ(Evaluate(R"(const s = sessionStorage;
    s.a = 1; s.setItem('key', 2); s[7] = 3; s.removeItem('a');
    return [s.length, typeof s.key, s.getItem('key'), s.getItem('7'), s.a, s.key(2)].join())"),
            "2,function,2,3,,");
  EXPECT_EQ(Evaluate("localStorage.a = 'x'.repeat(5e6); localStorage.a += 'y'; localStorage.b = 'x'.repeat(1e6)"),
            "threw QuotaExceededError");
  EXPECT_THAT(RunBrowser({"--dump-dom", "data:text/html,<script>localStorage</script>"}).err,
              HasSubstr("SecurityError"));
}

TEST_F(ProfileTest, APathTooLongForSqliteIsRefusedAtTheStart) {
  const std::string part(200, 'x');
  ExpectRefusal(RunBrowser({"--user-data-dir=" + folder_.PathOf(part + '/' + part), "--dump-dom", "about:blank"}), 2,
                "400 bytes");
}

}  // namespace bulkhead::testing
