#include "renderer_process/compositor/raster_pool.h"

#include <algorithm>
#include <atomic>

#include "base/trace_event.h"
#include "renderer_process/compositor/raster.h"

namespace bulkhead::compositor {
namespace {

constexpr size_t kMaxRasterThreads = 4;

// Threads take the next tile as they come free, because one tile may cost a hundred times another.
struct RasterJob {
  std::vector<RasterTask> tasks;
  Task done;
  TaskRunner origin = MessageLoop::Current().Runner();
  std::atomic<size_t> taken = 0;
  std::atomic<size_t> finished = 0;
};

void WorkOn(RasterJob& job, GlyphCache& glyphs) {
  const trace::Scope traced("rendering", "raster");
  for (size_t i = job.taken++; i < job.tasks.size(); i = job.taken++) {
    RasterTile(job.tasks[i].plan, job.tasks[i].pixels, glyphs);
    if (++job.finished == job.tasks.size()) job.origin.Post(std::move(job.done));
  }
}

}  // namespace

void RasterPool::Raster(std::vector<RasterTask> tasks, Task done) {
  const size_t threads = std::min({tasks.size(), UsableCores(), kMaxRasterThreads});
  const auto job = std::make_shared<RasterJob>(std::move(tasks), std::move(done));
  for (size_t i = 0; i < threads; ++i) {
    if (i == workers_.size()) workers_.push_back(std::make_unique<Worker>("raster-" + std::to_string(i + 1)));
    workers_[i]->thread.Runner().Post([job, &glyphs = workers_[i]->glyphs] { WorkOn(*job, glyphs); });
  }
}

}  // namespace bulkhead::compositor
