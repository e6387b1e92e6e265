#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "base/child_process.h"
#include "base/node_arguments.h"
#include "ipc/recording.h"
#include "renderer_process/node/program.h"

int main(int argc, char** argv) {
  using namespace bulkhead;
  node::ProgramOptions options;
  int index = 1;
  for (; index < argc && std::string_view(argv[index]) != "--"; ++index) {
    const std::string_view flag = argv[index];
    options.is_node10 |= flag == node_arguments::kNode10;
    options.sandboxed |= flag == node_arguments::kSandbox;
    if (flag.starts_with(node_arguments::kJsFlags)) options.js_flags = flag.substr(node_arguments::kJsFlags.size());
    if (flag == node_arguments::kRecord) ipc::Recording::Join(UniqueFd(node_arguments::kTraceBufferFd));
  }
  if (index + 1 >= argc) {
    std::fprintf(stderr, "%s is a part of the browser. Run bulkhead --event-loop=node instead.\n", argv[0]);
    return 2;
  }
  // Whoever started the browser may have left other descriptors open, which no sandbox would take away.
  if (options.sandboxed) CloseDescriptorsFrom(STDERR_FILENO + 1);
  // In these cases a browser is waiting for this process, which must not outlive it.
  if (options.sandboxed || trace::IsRecording()) prctl(PR_SET_PDEATHSIG, SIGKILL);
  std::signal(SIGPIPE, SIG_IGN);
  options.arguments.assign(argv + index + 1, argv + argc);
  node::RunProgram(options);
}
