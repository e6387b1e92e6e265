#include "tests/integration/devtools_test.h"
#include "tests/integration/process_tree.h"

namespace bulkhead::testing {

using NavigationMemoryTest = DevToolsTest;

// Each document costs a mebibyte or more until it is collected.
TEST_F(NavigationMemoryTest, ReplacedDocumentsDoNotPileUpInARenderer) {
  const std::string url = Page("<script>localStorage.seen = true</script><input><button>Go</button>");
  for (int visit = 0; visit < 200; ++visit) Load(url + '?' + std::to_string(visit));
  if (kIsSanitized) GTEST_SKIP() << "a sanitizer holds freed memory back";
  for (const pid_t process : DescendantsOf(browser_->Pid())) {
    EXPECT_LT(std::stol(StatusField(ProcFolder(process), "RssAnon")), 70 * 1024) << "KiB in process " << process;
  }
}

TEST_F(NavigationMemoryTest, APageThatSitsStillGivesBackItsStartUpGarbage) {
  // To ask would disturb the page, so it says by itself when the garbage has gone.
  const std::string url = Page(R"(<script>
    var registry = new FinalizationRegistry(word => console.log(word));
    (() => registry.register(Array(1e5).fill(1), 'gone'))();
  </script>)");
  EXPECT_EQ(Subprocess(Command({url})).ReadLine(), "gone");
}

}  // namespace bulkhead::testing
