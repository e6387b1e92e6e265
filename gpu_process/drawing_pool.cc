#include "gpu_process/drawing_pool.h"

#include <algorithm>
#include <semaphore>

#include "base/trace_event.h"
#include "gpu_process/gl_backend.h"
#include "gpu_process/software_backend.h"

namespace bulkhead::gpu {

struct DrawingPool::Worker {
  ~Worker() {
    thread.Runner().Post([this] { gl.reset(); });
  }

  void Draw(const Frame& frame, const RowSink& sink) {
    const trace::Scope traced("rendering", "composite");
    if (!gl || !gl->Draw(frame, sink)) software.Draw(frame, sink);
  }

  size_t jobs = 0;  // The main thread's count. The back ends belong to `thread`.
  std::unique_ptr<GlBackend> gl;
  SoftwareBackend software;
  Thread thread{"gpu-worker"};
};

DrawingPool::DrawingPool() = default;
DrawingPool::~DrawingPool() = default;

std::expected<std::string, std::string> DrawingPool::StartGl(bool needs_hardware, Task on_failure) {
  Worker& worker = LeastBusyWorker();
  std::expected<std::string, std::string> result;
  std::binary_semaphore started(0);
  worker.thread.Runner().Post([&] {
    result = GlBackend::Create(needs_hardware).transform([&](std::unique_ptr<GlBackend> backend) {
      return (worker.gl = std::move(backend))->Renderer();
    });
    started.release();
  });
  started.acquire();
  uses_gl_ = result.has_value();
  on_gl_failure_ = std::move(on_failure);
  return result;
}

void DrawingPool::Post(std::move_only_function<void(const Painter&)> job, Task done) {
  Worker& worker = uses_gl_ ? *workers_.front() : LeastBusyWorker();
  ++worker.jobs;
  worker.thread.Runner().Post(
      [this, &worker, job = std::move(job), done = std::move(done), main = MessageLoop::Current().Runner()] mutable {
        job([&](const Frame& frame, const RowSink& sink) { worker.Draw(frame, sink); });
        const bool gl_failed = worker.gl && worker.gl->HasFailed();
        if (gl_failed) worker.gl.reset();
        main.Post([this, &worker, gl_failed, done = std::move(done)] mutable {
          --worker.jobs;
          if (gl_failed && std::exchange(uses_gl_, false)) on_gl_failure_();
          done();
        });
      });
}

DrawingPool::Worker& DrawingPool::LeastBusyWorker() {
  const auto least = std::ranges::min_element(workers_, {}, [](const auto& worker) { return worker->jobs; });
  if (least != workers_.end() && ((*least)->jobs == 0 || workers_.size() >= UsableCores())) return **least;
  return *workers_.emplace_back(std::make_unique<Worker>());
}

}  // namespace bulkhead::gpu
