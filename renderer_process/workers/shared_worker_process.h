#pragma once

#include <memory>
#include <string>

#include "ipc/endpoint.h"
#include "proto/browser_shared_worker.pb.h"
#include "renderer_process/loader/document_fetcher.h"
#include "renderer_process/workers/launcher.h"

namespace bulkhead::workers {

// The main thread of a renderer that the browser has given a shared worker in place of frames. It does for that worker
// what a page does for a dedicated one: it fetches the script, and holds the thread.
class SharedWorkerProcess {
 public:
  SharedWorkerProcess(WorkerPool& pool, std::string user_agent, const proto::StartSharedWorker& order,
                      ipc::Descriptors descriptors);

 private:
  void OnScript(web::WorkerScriptResult script);
  void AddClient(UniqueFd socket);
  void Print(std::string_view text) const;
  void End(const std::string& failure);

  const TaskRunner io_;
  const Url url_;
  loader::DocumentFetcher fetcher_;
  Launcher launcher_;
  std::unique_ptr<web::WorkerThread> thread_;
  std::unique_ptr<loader::FetchHandle> fetch_;
  std::optional<ipc::Endpoint<proto::BrowserToSharedWorker, proto::SharedWorkerNews>> browser_;
};

}  // namespace bulkhead::workers
