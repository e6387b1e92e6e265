#pragma once

#include <string>
#include <vector>

#include "browser_process/devtools/session.h"
#include "browser_process/tabs/frame_host.h"

namespace bulkhead::browser::devtools {

// What the protocol knows of one frame. It keeps the execution contexts, so that a renderer need not make one until a
// command uses it.
class InspectedFrame {
 public:
  struct ExecutionContext {
    int id;
    uint32_t world;  // 0 is the page's own.
  };

  InspectedFrame(FrameHost& host, std::string id, InspectedPage* page) : host_(host), id_(std::move(id)), page_(page) {}

  FrameHost& Host() const { return host_; }
  const std::string& Id() const { return id_; }
  // The target that tells of it.
  InspectedPage& Page() const { return *page_; }
  void SetPage(InspectedPage& page) { page_ = &page; }

  // Clients hear of a document later than the browser commits it, if it is a placeholder or waits for them.
  void DidCommit();
  bool IsDocumentAnnounced() const { return is_announced_; }
  void AnnounceDocument();
  void OnMilestone(proto::DocumentEvent::Milestone milestone);

  const ExecutionContext& EnsureContext(uint32_t world);
  const ExecutionContext* FindContext(int id) const;
  void DestroyContexts();

  void ReplayContexts(const Session& session) const;
  void ReplayLifecycle(const Session& session) const;
  json::object Describe() const;

 private:
  void ReachLifecycle(const std::string& name);
  json::object DescribeContext(const ExecutionContext& context) const;
  std::string UniqueIdOf(const ExecutionContext& context) const { return id_ + '.' + std::to_string(context.id); }

  FrameHost& host_;
  const std::string id_;
  InspectedPage* page_;
  NavigationId document_ = {};  // The last one, even if it has crashed.
  bool is_announced_ = true;
  std::vector<json::object> lifecycle_;
  std::vector<ExecutionContext> contexts_;
};

// A document's loader and its request both go by this.
inline std::string LoaderIdOf(NavigationId id) { return "L" + std::to_string(std::to_underlying(id)); }
// Seconds on the monotonic clock.
inline double Timestamp() { return InMilliseconds(Clock::now().time_since_epoch()) / 1000; }

}  // namespace bulkhead::browser::devtools
