#include "base/child_process.h"

#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace bulkhead {

void CloseDescriptorsFrom(int first) {
  constexpr long kCloseRange = 436;
  syscall(kCloseRange, first, ~0U, 0);
}

ChildStartup StartAsChild(int argc, char** argv) {
  if (struct stat channel = {}; argc != 3 || fstat(kChildChannelFd, &channel) != 0 || !S_ISSOCK(channel.st_mode)) {
    std::fprintf(stderr, "%s is a part of the browser. Run bulkhead instead.\n", argv[0]);
    std::exit(2);
  }
  dup2(kChildErrorFd, STDERR_FILENO);
  // Whoever started the browser may have left other descriptors open, which no sandbox would take away.
  CloseDescriptorsFrom(kChildChannelFd + 1);
  // A child also ends when its channel closes, but only if it is there to see that.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // Ctrl-C reaches all of the terminal's processes. It is for the browser to act on.
  std::signal(SIGINT, SIG_IGN);
  return {UniqueFd(kChildChannelFd), std::string_view(argv[1]) != kChildWithoutSandbox, argv[2]};
}

}  // namespace bulkhead
