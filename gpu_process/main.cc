#include <unistd.h>

#include <cstdlib>

#include "base/child_process.h"
#include "base/sandbox/seccomp.h"
#include "gpu_process/gpu_main.h"

int main(int argc, char** argv) {
  using namespace bulkhead;
  ChildStartup startup = StartAsChild(argc, argv);
  // A driver would keep its compiled shaders in the home folder.
  setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
  setenv("__GL_SHADER_DISK_CACHE", "0", 1);
  gpu::Run(std::move(startup.channel), [&](bool has_driver) {
    if (startup.sandboxed)
      sandbox::SeccompFilter(has_driver ? sandbox::Policy::kGraphics : sandbox::Policy::kCompute).Apply();
  });
  _exit(0);
}
