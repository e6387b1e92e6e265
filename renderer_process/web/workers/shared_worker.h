#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "renderer_process/web/messaging/message_port.h"
#include "renderer_process/web/workers/worker_launcher.h"

namespace bulkhead::web {

// A document's connection to a shared worker, which the browser finds or starts in a process of its own.
// https://html.spec.whatwg.org/multipage/workers.html#shared-workers-and-the-sharedworker-interface
class SharedWorker final : public dom::EventTarget {
 public:
  static DomResult<SharedWorker*> Create(ScriptRealm& realm, const DomString& url,
                                         std::optional<std::variant<WorkerOptions, std::string>> options_or_name);

  explicit SharedWorker(GlobalScope& global, MessagePort& port) : global_(&global), port_(&port) {}
  std::string_view InterfaceName() const override { return "SharedWorker"; }
  void Trace(Visitor* visitor) const override;

  MessagePort& Port() const { return *port_; }

 private:
  void Connect(SharedWorkerRequest request);
  void OnFailure(std::string reason);

  Member<GlobalScope> global_;
  Member<MessagePort> port_;
  std::unique_ptr<loader::FetchHandle> blob_fetch_;
  std::unique_ptr<SharedWorkerLease> lease_;
};

}  // namespace bulkhead::web
