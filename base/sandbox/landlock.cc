#include "base/sandbox/landlock.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdint>

#include "base/check.h"
#include "base/unique_fd.h"

namespace bulkhead::sandbox {
namespace {

// From <linux/landlock.h>, which is newer than the kernel headers that we build with.
constexpr long kCreateRuleset = 444;
constexpr long kAddRule = 445;
constexpr long kRestrictSelf = 446;
constexpr int kRulePathBeneath = 1;
constexpr uint64_t kReadFile = 1 << 2;
constexpr uint64_t kReadFolder = 1 << 3;
constexpr uint64_t kAllFileAccess = (1 << 13) - 1;

struct [[gnu::packed]] PathBeneath {
  uint64_t allowed_access;
  int32_t parent_fd;
};

}  // namespace

bool RestrictFilesTo(const std::vector<std::string>& readable_paths) {
  const UniqueFd ruleset(static_cast<int>(syscall(kCreateRuleset, &kAllFileAccess, sizeof kAllFileAccess, 0)));
  if (!ruleset) return false;
  for (const std::string& path : readable_paths) {
    const UniqueFd fd(open(path.c_str(), O_PATH | O_CLOEXEC));
    struct stat status = {};
    if (!fd || fstat(fd.Get(), &status) != 0) continue;
    const PathBeneath rule = {S_ISDIR(status.st_mode) ? kReadFile | kReadFolder : kReadFile, fd.Get()};
    syscall(kAddRule, ruleset.Get(), kRulePathBeneath, &rule, 0);
  }
  CHECK(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0);
  CHECK(syscall(kRestrictSelf, ruleset.Get(), 0) == 0);
  return true;
}

}  // namespace bulkhead::sandbox
