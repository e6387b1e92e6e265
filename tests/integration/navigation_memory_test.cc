#include "tests/integration/devtools_test.h"
#include "tests/integration/process_tree.h"

namespace bulkhead::testing {

using NavigationMemoryTest = DevToolsTest;

// Each document costs a mebibyte or more until it is collected.
TEST_F(NavigationMemoryTest, ReplacedDocumentsDoNotPileUpInARenderer) {
  const std::string url = Page("<script>localStorage.seen = true</script><input><button>Go</button>");
  for (int visit = 0; visit < 200; ++visit) Load(url + '?' + std::to_string(visit));
  for (const pid_t process : DescendantsOf(browser_->Pid())) {
    EXPECT_LT(std::stol(StatusField(ProcFolder(process), "RssAnon")), 70 * 1024) << "KiB in process " << process;
  }
}

TEST_F(NavigationMemoryTest, APageThatSitsStillGivesBackItsStartUpGarbage) {
  const auto heap_size = [this] { return Call("Runtime.getHeapUsage").at("usedSize").to_number<double>(); };
  // Asking allocates a little, and so may spoil one attempt.
  EXPECT_TRUE(Eventually([&] {
    Load(Page("<p>a<script>document.title = document.querySelectorAll('p').length</script>"));
    const double after_load = heap_size();
    sleep(1);
    return heap_size() < after_load * 0.7;
  }));
}

}  // namespace bulkhead::testing
