#include "renderer_process/compositor/compositor.h"

#include "base/thread.h"
#include "renderer_process/compositor/frame_scheduler.h"

namespace bulkhead::compositor {

// The scheduler is made, used and destroyed on the thread.
class Compositor::CompositorThread {
 public:
  explicit CompositorThread(FrameScheduler::Reporter report) {
    thread_.Runner().Post([this, report = std::move(report)] { scheduler_.emplace(report); });
  }
  ~CompositorThread() {
    thread_.Runner().Post([this] { scheduler_.reset(); });
  }

  template <typename Argument>
  void Post(void (FrameScheduler::*method)(Argument), Argument argument) {
    thread_.Runner().Post(
        [this, method, argument = std::move(argument)]() mutable { (*scheduler_.*method)(std::move(argument)); });
  }

 private:
  std::optional<FrameScheduler> scheduler_;
  Thread thread_{"compositor", PumpType::kIo};
};

Compositor::Compositor() = default;
Compositor::~Compositor() = default;

Compositor::CompositorThread& Compositor::Started() {
  if (thread_) return *thread_;
  const auto adopt = weak_.Guard([this](uint64_t surface_id, SurfaceState state) {
    states_[surface_id] = state;
    if (observer_) observer_(surface_id);
  });
  thread_ = std::make_unique<CompositorThread>(
      [main = MessageLoop::Current().Runner(), adopt](uint64_t id, SurfaceState state) {
        main.Post(std::bind_front(adopt, id, state));
      });
  return *thread_;
}

SurfaceState Compositor::StateOf(uint64_t surface_id) const {
  const auto found = states_.find(surface_id);
  return found == states_.end() ? SurfaceState{} : found->second;
}

void Compositor::ConnectToGpu(UniqueFd channel) { Started().Post(&FrameScheduler::Connect, std::move(channel)); }

void Compositor::Submit(Commit commit) { Started().Post(&FrameScheduler::Submit, std::move(commit)); }

void Compositor::DestroySurface(uint64_t surface_id) {
  states_.erase(surface_id);
  if (thread_) thread_->Post(&FrameScheduler::DestroySurface, surface_id);
}

}  // namespace bulkhead::compositor
