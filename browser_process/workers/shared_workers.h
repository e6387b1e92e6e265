#pragma once

#include <cstddef>
#include <list>
#include <map>
#include <optional>
#include <string>
#include <tuple>

#include "base/ids.h"
#include "browser_process/process_model/bad_message.h"
#include "ipc/endpoint.h"
#include "proto/browser_shared_worker.pb.h"

namespace bulkhead::browser {

class Browser;
class FrameHost;

// All shared workers. Each has a renderer of its own, from its first client until its last has gone. Clients talk to it
// directly: the browser only hands over their sockets.
// https://html.spec.whatwg.org/multipage/workers.html#shared-worker-manager
class SharedWorkers {
 public:
  static constexpr size_t kMaxWorkers = 64;

  explicit SharedWorkers(Browser& browser) : browser_(browser) {}

  Verdict Connect(const FrameHost& client, const proto::SharedWorkerScript& script, ipc::Descriptors descriptors);

 private:
  using Lease = ipc::Endpoint<proto::SharedWorkerNews, proto::SharedWorkerNews>;
  // The storage key, the script's URL, and the name.
  using Key = std::tuple<ContextId, std::string, std::string, std::string>;

  struct Worker {
    RendererId renderer = {};
    bool is_module = false;
    uint32_t credentials = 0;
    std::optional<ipc::Endpoint<proto::SharedWorkerNews, proto::BrowserToSharedWorker>> endpoint;
    std::list<std::optional<Lease>> clients;
  };

  // False if the browser is out of descriptors.
  bool Start(const Key& key, const FrameHost& client, const proto::SharedWorkerScript& script, ipc::Descriptors source);
  void AddClient(const Key& key, UniqueFd lease, UniqueFd port);
  void OnNews(const Key& key, const proto::SharedWorkerNews& news);
  void End(const Key& key);

  Browser& browser_;
  std::map<Key, Worker> workers_;
};

}  // namespace bulkhead::browser
