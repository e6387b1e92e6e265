#include "renderer_process/workers/launcher.h"

#include <list>
#include <mutex>

#include "renderer_process/workers/shared_worker_connection.h"
#include "renderer_process/workers/worker_agent.h"

namespace bulkhead::workers {
namespace {

// What the two threads share. Only the worker's sets `agent`, and the owner's reads it only to stop it.
struct AgentSlot {
  std::mutex mutex;
  std::unique_ptr<WorkerAgent> agent;
  bool abandoned = false;
};

class ThreadHandle final : public web::WorkerThread {
 public:
  ThreadHandle(WorkerPool& pool, WorkerPool::Slot thread, const Launcher::Document& document, web::WorkerSetup setup)
      : pool_(pool), thread_(std::move(thread)), setup_(std::move(setup)) {
    WorkerAgent::Owner owner = {scheduler::EventLoop::Current().Handle(), weak_setup_.GetWeakPtr()};
    thread_.runner.Post([&pool, slot = slot_, document, owner, create = std::move(setup_.create_global)] mutable {
      if (const std::scoped_lock lock(slot->mutex); slot->abandoned) return;
      auto agent = std::make_unique<WorkerAgent>(pool, document, owner, std::move(create));
      const std::scoped_lock lock(slot->mutex);
      slot->agent = std::move(agent);
      if (slot->abandoned) slot->agent->StopScript();
    });
  }

  ~ThreadHandle() override {
    if (const std::scoped_lock lock(slot_->mutex); !std::exchange(slot_->abandoned, true) && slot_->agent) {
      slot_->agent->StopScript();
    }
    pool_.DidAbandonThread();
    thread_.runner.Post([&pool = pool_, slot = slot_, id = thread_.id] {
      slot->agent.reset();
      pool.JoinSoon(id);
    });
  }

  // The owner's loop is not idle while the task is on its way to the worker's.
  void Post(std::move_only_function<void(web::ScriptRealm&)> task) override {
    tasks_on_their_way_.emplace_back();
    thread_.runner.Post([slot = slot_, task = std::move(task), owner = scheduler::EventLoop::Current().Handle(),
                         on_arrival = weak_setup_.Guard([this] { tasks_on_their_way_.pop_front(); })] mutable {
      if (slot->agent) slot->agent->Post(std::move(task));
      owner.Post(scheduler::TaskSource::kInternal, std::move(on_arrival));
    });
  }

 private:
  WorkerPool& pool_;
  const WorkerPool::Slot thread_;
  const std::shared_ptr<AgentSlot> slot_ = std::make_shared<AgentSlot>();
  web::WorkerSetup setup_;
  std::list<scheduler::PendingWork> tasks_on_their_way_;
  WeakPtrFactory<web::WorkerSetup> weak_setup_{&setup_};
};

}  // namespace

std::unique_ptr<web::WorkerThread> Launcher::Start(web::WorkerSetup setup) {
  std::optional<WorkerPool::Slot> thread = pool_.StartThread();
  if (!thread) return nullptr;
  return std::make_unique<ThreadHandle>(pool_, *std::move(thread), document_, std::move(setup));
}

std::unique_ptr<web::SharedWorkerLease> Launcher::ConnectToSharedWorker(web::SharedWorkerRequest request) {
  return OpenSharedWorkerConnection(pool_.AsyncHttp(), document_.id, std::move(request));
}

}  // namespace bulkhead::workers
