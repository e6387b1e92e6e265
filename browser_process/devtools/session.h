#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/ids.h"
#include "browser_process/devtools/target.h"
#include "proto/browser_renderer.pb.h"
#include "proto/traffic.pb.h"

namespace bulkhead::browser::devtools {

class Server;
struct TracingState;

// The groups of events that a session can switch on.
enum class Events : uint8_t { kAlways, kPage, kLifecycle, kRuntime, kNetwork, kLog, kDownloads };

struct NewDocumentScript {
  uint32_t world;
  std::string source;
};

// https://chromedevtools.github.io/devtools-protocol/tot/Fetch/#type-RequestPattern
struct RequestPattern {
  std::string url;
  std::string resource_type;  // Empty for any.
  bool is_for_response = false;
};

// A result that a client reads through the IO domain.
struct Stream {
  std::string bytes;
  bool is_text;
  size_t position = 0;
};

// One client's attachment to one target, and all that it has asked for there. It outlives the target's renderers.
// A connection starts with a root session, whose id is empty.
class Session {
 public:
  Session(Server& server, std::shared_ptr<Link> link, Target target, Session* parent)
      : server_(server), link_(std::move(link)), target_(target), parent_(parent), id_(parent ? NewRandomId() : "") {}

  Server& GetServer() const { return server_; }
  const std::shared_ptr<Link>& GetLink() const { return link_; }
  const Target& GetTarget() const { return target_; }
  InspectedPage& Page() const { return *target_.page; }
  Session* Parent() const { return parent_; }
  const std::string& Id() const { return id_; }

  void SendEvent(std::string_view method, const json::object& params) const;

  void Switch(Events events, bool is_on) { is_on ? void(enabled.insert(events)) : void(enabled.erase(events)); }
  // Answers `call`, once `traffic` and `inspection` hold for whatever comes next.
  void ApplySettings(Call call) const;
  void ReleasePausedRequests();
  // Without a name, its page's or else the default one. If there is none of that name, it fails `call`.
  std::optional<ContextId> FindContext(const std::optional<std::string>& name, Call& call) const;

  // Returns its handle.
  std::string OpenStream(Stream stream) { return streams.emplace(NewRandomId(), std::move(stream)).first->first; }

  std::set<Events> enabled = {Events::kAlways};
  std::optional<TargetFilter> discovers;
  std::optional<TargetFilter> auto_attaches;
  bool pauses_new_targets = false;
  bool is_awaited = false;  // Its new page goes nowhere until Runtime.runIfWaitingForDebugger.
  std::map<int, NewDocumentScript> new_document_scripts;
  // Its wishes for the network service and for the renderer, which are merged with those of the page's other sessions.
  proto::TrafficRules traffic;
  proto::Inspection inspection;
  std::map<int, proto::TouchInput> touches;  // The fingers that it has put down.
  std::vector<RequestPattern> intercepted;
  std::set<std::string> paused_requests;
  std::set<std::string> awaited_responses;  // Whatever the patterns say.
  std::map<std::string, Stream> streams;
  std::shared_ptr<TracingState> tracing;  // Shared only so that its type may be incomplete here.

 private:
  Server& server_;
  const std::shared_ptr<Link> link_;
  const Target target_;
  Session* const parent_;
  const std::string id_;
};

// A domain's `enable` and `disable`, where they do no more than switch its events.
template <Events kEvents>
void EnableEvents(Session& session, Call call) {
  session.enabled.insert(kEvents);
  call.Reply();
}
template <Events kEvents>
void DisableEvents(Session& session, Call call) {
  session.enabled.erase(kEvents);
  call.Reply();
}

}  // namespace bulkhead::browser::devtools
