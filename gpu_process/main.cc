#include <unistd.h>

#include "base/child_process.h"
#include "base/sandbox/seccomp.h"
#include "gpu_process/gpu_main.h"

int main(int argc, char** argv) {
  using namespace bulkhead;
  ChildStartup startup = StartAsChild(argc, argv);
  if (startup.sandboxed) sandbox::SeccompFilter(sandbox::Policy::kCompute).Apply();
  gpu::Run(std::move(startup.channel));
  _exit(0);
}
