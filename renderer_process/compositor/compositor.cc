#include "renderer_process/compositor/compositor.h"

#include "base/thread.h"
#include "renderer_process/compositor/tile_manager.h"

namespace bulkhead::compositor {

// The manager is made, used and destroyed on the thread.
class Compositor::CompositorThread {
 public:
  CompositorThread() {
    thread_.Runner().Post([this] { manager_.emplace(); });
  }
  ~CompositorThread() {
    thread_.Runner().Post([this] { manager_.reset(); });
  }

  template <typename Argument>
  void Post(void (TileManager::*method)(Argument), Argument argument) {
    thread_.Runner().Post(
        [this, method, argument = std::move(argument)]() mutable { (*manager_.*method)(std::move(argument)); });
  }

 private:
  std::optional<TileManager> manager_;
  Thread thread_{"compositor", PumpType::kIo};
};

Compositor::Compositor() = default;
Compositor::~Compositor() = default;

Compositor::CompositorThread& Compositor::Started() {
  if (!thread_) thread_ = std::make_unique<CompositorThread>();
  return *thread_;
}

void Compositor::ConnectToGpu(UniqueFd channel) { Started().Post(&TileManager::Connect, std::move(channel)); }

void Compositor::Submit(Commit commit) { Started().Post(&TileManager::Submit, std::move(commit)); }

void Compositor::DestroySurface(uint64_t surface_id) {
  if (thread_) thread_->Post(&TileManager::DestroySurface, surface_id);
}

}  // namespace bulkhead::compositor
