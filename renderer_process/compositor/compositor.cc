#include "renderer_process/compositor/compositor.h"

#include "base/thread.h"
#include "renderer_process/compositor/frame_scheduler.h"

namespace bulkhead::compositor {

// The scheduler is made, used and destroyed on the thread.
class Compositor::CompositorThread {
 public:
  explicit CompositorThread(FrameScheduler::ClientCaller call_client) {
    thread_.Runner().Post([this, call_client = std::move(call_client)] { scheduler_.emplace(call_client); });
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
  const auto on_main_thread = weak_.Guard([this](uint64_t surface_id, const std::function<void(SurfaceClient&)>& call) {
    if (SurfaceClient* client = find_client_ ? find_client_(surface_id) : nullptr) call(*client);
  });
  thread_ = std::make_unique<CompositorThread>(
      [main = MessageLoop::Current().Runner(), on_main_thread](uint64_t id, std::function<void(SurfaceClient&)> call) {
        main.Post([deliver = on_main_thread, id, call = std::move(call)] mutable { deliver(id, call); });
      });
  return *thread_;
}

void Compositor::ConnectToGpu(UniqueFd channel) { Started().Post(&FrameScheduler::Connect, std::move(channel)); }

void Compositor::Submit(Commit commit) { Started().Post(&FrameScheduler::Submit, std::move(commit)); }

void Compositor::DestroySurface(uint64_t surface_id) {
  if (thread_) thread_->Post(&FrameScheduler::DestroySurface, surface_id);
}

}  // namespace bulkhead::compositor
