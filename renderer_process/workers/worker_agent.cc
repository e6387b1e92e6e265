#include "renderer_process/workers/worker_agent.h"

#include "renderer_process/bindings/classic_script.h"
#include "renderer_process/bindings/content_security.h"
#include "renderer_process/bindings/modules/modules.h"
#include "renderer_process/bindings/script_scope.h"

namespace bulkhead::workers {
namespace {

bindings::Realm& RealmOf(web::GlobalScope& global) { return bindings::Realm::For(global, bindings::WorldId::kMain); }

}  // namespace

std::string Describe(const web::UncaughtError& error) {
  if (error.url.empty()) return error.message;
  return error.message + " (" + error.url + ':' + std::to_string(error.line) + ':' + std::to_string(error.column) + ')';
}

WorkerAgent::WorkerAgent(WorkerPool& pool, const Launcher::Document& document, Owner owner,
                         std::move_only_function<web::GlobalScope&(web::WorkerClient&)> create_global)
    : pool_(pool),
      document_id_(document.id),
      owner_(std::move(owner)),
      user_agent_(document.user_agent),
      io_runner_(pool.AsyncHttp().Runner()),
      event_loop_(owner_.loop),
      fetcher_(pool.AsyncHttp(), document.id, document.url),
      broadcasts_(pool.AsyncHttp(), document.id),
      databases_(pool.AsyncHttp().Browser(), document.storage_key),
      launcher_(pool, document),
      global_(&create_global(*this)) {
  engine_.AllowBlocking();
  bindings::ReportViolationsTo(*global_);
  // The context is made now, while the script is still being fetched.
  const bindings::RealmScope scope(RealmOf(*global_));
}

WorkerAgent::~WorkerAgent() {
  inspector_.reset();
  global_->Detach();
  event_loop_.Close();
}

void WorkerAgent::Post(std::move_only_function<void(web::ScriptRealm&)> task) {
  event_loop_.Post(scheduler::TaskSource::kInternal,
                   [this, task = std::move(task)] mutable { task(RealmOf(*global_)); });
}

void WorkerAgent::StopScript() {
  engine_.StopForGood();
  fetcher_.InterruptBlockingFetch();
}

// On the source of the worker's messages, so that they all keep their order.
template <typename Callback, typename... Arguments>
void WorkerAgent::TellOwner(Callback web::WorkerSetup::* callback, Arguments... arguments) {
  owner_.loop.Post(scheduler::TaskSource::kPostedMessage,
                   [callbacks = owner_.callbacks, callback, ... arguments = std::move(arguments)] mutable {
                     // A copy, since the owner may let go of the worker meanwhile.
                     if (const web::WorkerSetup* setup = callbacks.Get())
                       Callback(setup->*callback)(std::move(arguments)...);
                   });
}

void WorkerAgent::AddConsoleMessage(web::ConsoleLevel level, std::string text) {
  TellOwner(&web::WorkerSetup::on_console, level, std::move(text));
}

void WorkerAgent::ReportUncaughtError(web::UncaughtError error) {
  if (end_ != web::WorkerEnd::kFailedToLoad) return TellOwner(&web::WorkerSetup::on_error, std::move(error));
  // The owner's script gets a plain `error` event, so only the console can say where.
  AddConsoleMessage(web::ConsoleLevel::kError, Describe(error));
}

void WorkerAgent::RunClassicScript(const dom::ClassicScript& script) {
  bindings::RunClassicScript(RealmOf(*global_), script);
}

dom::ModuleHost& WorkerAgent::Modules() { return bindings::ModulesOf(*global_); }

void WorkerAgent::WillRunWorker(web::WorkerGlobalScope& global) {
  if (pool_.IsInspected()) inspector_.emplace(pool_, document_id_, global);
}

void WorkerAgent::DidRunWorker() {
  if (inspector_) inspector_->DidRunScript();
}

// The owner hears of it once the running task is over, and then lets go of the thread.
void WorkerAgent::End(web::WorkerEnd reason) {
  if (end_) return;
  end_ = reason;
  MessageLoop::Current().Runner().Post(
      weak_factory_.Guard([this, reason] { TellOwner(&web::WorkerSetup::on_end, reason); }));
  event_loop_.Close();
}

}  // namespace bulkhead::workers
