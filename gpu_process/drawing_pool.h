#pragma once

#include <expected>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "base/thread.h"
#include "gpu_process/backend.h"

namespace bulkhead::gpu {

class GlBackend;

// The threads that draw frames, so that the main thread is always free for messages. Software has as many as there
// are cores, each started when all the others are busy. GL has one, to which its context belongs.
class DrawingPool {
 public:
  // Draws with GL where that can, and otherwise in software, so it never fails.
  using Painter = std::function<void(const Frame&, const RowSink&)>;

  DrawingPool();
  ~DrawingPool();

  // Waits for the driver, and gives its name or why there is none. `on_failure` is posted to this thread if it fails
  // later, and software takes over.
  std::expected<std::string, std::string> StartGl(bool needs_hardware, Task on_failure);

  // Runs `job` on a pool thread, and then `done` on this one.
  void Post(std::move_only_function<void(const Painter&)> job, Task done);

 private:
  struct Worker;
  Worker& LeastBusyWorker();

  std::vector<std::unique_ptr<Worker>> workers_;
  bool uses_gl_ = false;
  Task on_gl_failure_;
};

}  // namespace bulkhead::gpu
