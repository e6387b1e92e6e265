#include <unistd.h>

#include "base/child_process.h"
#include "renderer_process/app/zygote.h"

int main(int argc, char** argv) {
  bulkhead::ChildStartup startup = bulkhead::StartAsChild(argc, argv);
  bulkhead::app::RunZygote(std::move(startup.channel), startup.sandboxed);
  _exit(0);
}
