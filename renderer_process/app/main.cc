#include <unistd.h>

#include "base/child_process.h"
#include "renderer_process/app/zygote.h"

int main(int argc, char** argv) {
  bulkhead::app::RunZygote(bulkhead::StartAsChild(argc, argv));
  _exit(0);
}
