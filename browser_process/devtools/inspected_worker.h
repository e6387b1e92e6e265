#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "browser_process/devtools/session.h"
#include "browser_process/process_model/renderer_host.h"

namespace bulkhead::browser::devtools {

// A `worker` or `shared_worker` target. It has one execution context, and passes the Runtime domain to the worker's
// thread. A worker never waits for a client: what it has logged is kept, and replayed at Runtime.enable.
class InspectedWorker {
 public:
  InspectedWorker(RendererHost& renderer, const proto::WorkerInspection& start, ContextId context)
      : renderer_(renderer), number_(start.worker_id()), facts_(start.started()), context_(context) {}

  const std::string& Id() const { return id_; }
  Target AsTarget();
  bool IsStartedBy(const InspectedPage& page) const;
  void Describe(json::object& info) const;

  const std::vector<Session*>& Sessions() const { return sessions_; }
  void AddSession(Session& session) { sessions_.push_back(&session); }
  void RemoveSession(Session& session) { std::erase(sessions_, &session); }
  // Once its parent has heard of the session.
  void Greet(const Session& session) const;

  void Dispatch(Session& session, Call call, std::string_view method, const json::object& params);
  void OnMessage(const proto::WorkerInspection& message, const ipc::Descriptors& descriptors);

 private:
  struct Event {
    std::string method;
    json::object params;
    size_t size;
  };

  void EnableRuntime(Session& session) const;
  void OnEvent(const std::string& method, std::string_view params);
  void OnReply(const proto::WorkerInspection& message, const ipc::Descriptors& descriptors);

  RendererHost& renderer_;
  const uint64_t number_;
  const proto::WorkerInspection::Started facts_;
  const ContextId context_;
  const std::string id_ = NewRandomId();
  bool has_run_script_ = false;
  std::vector<Session*> sessions_;
  std::deque<Event> recent_events_;
  size_t recent_bytes_ = 0;
  std::map<uint64_t, Call> calls_;
  uint64_t last_call_id_ = 0;
};

}  // namespace bulkhead::browser::devtools
