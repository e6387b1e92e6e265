#include "renderer_process/workers/shared_worker_process.h"

#include "ipc/payload.h"
#include "renderer_process/web/messaging/port_bridge.h"
#include "renderer_process/web/workers/worker_global_scope.h"
#include "renderer_process/workers/worker_agent.h"

namespace bulkhead::workers {
namespace {

constexpr size_t kMaxNewsLength = 1 << 20;

web::SharedWorkerGlobalScope& SharedGlobalOf(web::ScriptRealm& realm) {
  return static_cast<web::SharedWorkerGlobalScope&>(realm.Global());
}

}  // namespace

SharedWorkerProcess::SharedWorkerProcess(WorkerPool& pool, std::string user_agent,
                                         const proto::StartSharedWorker& order, ipc::Descriptors descriptors)
    : io_(pool.AsyncHttp().Runner()),
      url_(Url::Parse(order.script().url()).value()),
      fetcher_(pool.AsyncHttp(), /*document_id=*/0, url_),
      launcher_(pool, {0, url_, std::move(user_agent), order.storage_key()}) {
  const proto::SharedWorkerScript& script = order.script();
  const web::WorkerOptions options = {static_cast<loader::CredentialsMode>(script.credentials()), script.name(),
                                      script.is_module() ? web::WorkerType::kModule : web::WorkerType::kClassic};
  web::WorkerSetup setup;
  setup.create_global = [inherited = web::InheritedSettings{Origin::Of(url_),
                                                            order.is_secure_context(),
                                                            {},
                                                            false,
                                                            ReferrerPolicyNumbered(script.referrer_policy())},
                         options](web::WorkerClient& client) -> web::GlobalScope& {
    return *Make<web::SharedWorkerGlobalScope>(client, inherited, options);
  };
  setup.on_console = [this](web::ConsoleLevel, const std::string& text) { Print(text); };
  setup.on_error = [this](const web::UncaughtError& error) { Print(Describe(error)); };
  setup.on_end = [this](web::WorkerEnd reason) {
    End(reason == web::WorkerEnd::kClosed
            ? ""
            : "The modules of the shared worker " + url_.Href() + " could not be loaded.");
  };
  thread_ = launcher_.Start(std::move(setup));

  if (script.has_source()) {
    OnScript(web::WorkerScript{url_, ipc::ReadPayload(script.source(), descriptors).value_or("")});
  } else {
    fetcher_.SetReferrer(Url::Parse(order.creator_url()).value_or(url_));
    fetcher_.SetReferrerPolicy(ReferrerPolicyNumbered(script.referrer_policy()));
    fetch_ = web::FetchWorkerScript(fetcher_, url_, options,
                                    [this](web::WorkerScriptResult result) { OnScript(std::move(result)); });
  }
  browser_.emplace(
      ipc::Peer<proto::BrowserToSharedWorker, proto::SharedWorkerNews>(std::move(descriptors.at(0)), io_),
      [this](ipc::Received<proto::BrowserToSharedWorker> received) { AddClient(received.TakeDescriptor()); },
      [](ipc::CloseReason) {});
}

void SharedWorkerProcess::OnScript(web::WorkerScriptResult script) {
  if (!script) return End(script.error());
  thread_->Post([script = *std::move(script)](web::ScriptRealm& realm) { SharedGlobalOf(realm).Run(script); });
}

void SharedWorkerProcess::AddClient(UniqueFd socket) {
  if (!thread_ || !socket) return;
  thread_->Post([port = std::move(web::ImportPorts(std::move(socket), 1, io_).front())](
                    web::ScriptRealm& realm) mutable { SharedGlobalOf(realm).Connect(std::move(port)); });
}

void SharedWorkerProcess::Print(std::string_view text) const {
  proto::SharedWorkerNews news;
  news.set_console_message(text.substr(0, kMaxNewsLength));
  browser_->Send(news);
}

// The browser ends this process when it hears, so the news goes behind the messages that the ports have yet to send.
void SharedWorkerProcess::End(const std::string& failure) {
  thread_.reset();
  proto::SharedWorkerNews news;
  failure.empty() ? news.set_closed(true) : news.set_failure(failure.substr(0, kMaxNewsLength));
  io_.Post([browser = ipc::Peer<proto::BrowserToSharedWorker, proto::SharedWorkerNews>(*browser_), news] {
    browser.Send(news);
  });
}

}  // namespace bulkhead::workers
