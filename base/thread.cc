#include "base/thread.h"

#include <sched.h>
#include <sys/prctl.h>

#include "base/check.h"
#include "base/task_queue.h"

namespace bulkhead {
namespace {

// Stated, because the default follows `ulimit -s`. Only the pages in use take memory.
constexpr size_t kStackSize = size_t{8} << 20;

pthread_t StartThread(const std::string& name, Task main) {
  auto body = std::make_unique<Task>([name, main = std::move(main)] mutable {
    // A thread names itself: naming another goes through /proc, which a sandboxed process cannot open.
    prctl(PR_SET_NAME, name.c_str());
    main();
  });
  const auto run = [](void* task) -> void* {
    (*std::unique_ptr<Task>(static_cast<Task*>(task)))();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackSize);
  pthread_t handle{};
  CHECK(pthread_create(&handle, &attributes, run, body.release()) == 0);
  pthread_attr_destroy(&attributes);
  return handle;
}

}  // namespace

Thread::Thread(const std::string& name, PumpType type)
    : runner_(std::make_shared<TaskQueue>(type)),
      handle_(StartThread(name, [runner = runner_] { MessageLoop(runner).Run(); })) {}

Thread::~Thread() {
  runner_.Post([] { MessageLoop::Current().Quit(); });
  pthread_join(handle_, nullptr);
}

void StartDetachedThread(const std::string& name, Task main) { pthread_detach(StartThread(name, std::move(main))); }

size_t UsableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace bulkhead
