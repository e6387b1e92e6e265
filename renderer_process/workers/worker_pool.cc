#include "renderer_process/workers/worker_pool.h"

#include <string>

#include "ipc/payload.h"
#include "renderer_process/web/workers/worker_launcher.h"

namespace bulkhead::workers {

// Without an id, the oldest. An owner is older than its workers, and stops them as it ends.
std::unique_ptr<Thread> WorkerPool::Threads::Take(std::optional<uint64_t> id) {
  const std::scoped_lock lock(mutex);
  const auto found = id ? by_id.find(*id) : by_id.begin();
  return found == by_id.end() ? nullptr : std::move(by_id.extract(found).mapped());
}

WorkerPool::~WorkerPool() {
  while (threads_->Take(std::nullopt)) continue;
}

std::optional<WorkerPool::Slot> WorkerPool::StartThread() {
  const std::scoped_lock lock(threads_->mutex);
  if (threads_->in_use == web::kMaxWorkers) return std::nullopt;
  ++threads_->in_use;
  const uint64_t id = ++threads_->last_id;
  const auto& thread = threads_->by_id[id] = std::make_unique<Thread>("worker-" + std::to_string(id));
  return Slot{id, thread->Runner()};
}

void WorkerPool::DidAbandonThread() {
  const std::scoped_lock lock(threads_->mutex);
  --threads_->in_use;
}

// A thread cannot join itself, and its owner may be busy or gone.
void WorkerPool::JoinSoon(uint64_t id) {
  async_http_.Runner().Post([threads = threads_, id] { threads->Take(id); });
}

uint64_t WorkerPool::AddInspector(CommandRelay relay) {
  const std::scoped_lock lock(threads_->mutex);
  return threads_->inspectors.emplace(++threads_->last_inspector_id, std::move(relay)).first->first;
}

void WorkerPool::RemoveInspector(uint64_t id) {
  const std::scoped_lock lock(threads_->mutex);
  threads_->inspectors.erase(id);
}

void WorkerPool::RouteCommand(const proto::WorkerInspection& message, const ipc::Descriptors& descriptors) {
  std::string params = ipc::ReadPayload(message.command().params(), descriptors).value_or("");
  const std::scoped_lock lock(threads_->mutex);
  const auto found = threads_->inspectors.find(message.worker_id());
  if (found == threads_->inspectors.end()) return;
  found->second(message.call_id(), message.command().method(), std::move(params));
}

}  // namespace bulkhead::workers
