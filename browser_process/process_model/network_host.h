#pragma once

#include <map>
#include <optional>

#include "base/ids.h"
#include "browser_process/process_model/child_launcher.h"
#include "ipc/endpoint.h"
#include "proto/browser_network.pb.h"

namespace bulkhead::browser {

class Browser;
class Navigation;
struct Principal;

// The browser's stand-in for the network service, which it starts on first need, and again after any death.
class NetworkHost {
 public:
  explicit NetworkHost(Browser& browser) : browser_(browser) {}

  void EnsureStarted();
  const ChildSlot& Process() const { return process_; }

  // `navigation` hears of redirects, and then of a response or a failure. It must end in one of the next two calls.
  void StartNavigation(Navigation& navigation);
  void CancelNavigation(NavigationId id);

  // The renderer's end of a channel for one document. With `navigation`, that one's body comes down it.
  UniqueFd OpenDocumentChannel(RendererId renderer, ContextId context, const Principal& principal,
                               std::optional<NavigationId> navigation);

  void DropContext(ContextId id);

 private:
  void OnMessage(const proto::NetworkToBrowser& message);
  void OnGone();
  Navigation* FindNavigation(uint32_t id) const;

  Browser& browser_;
  ChildSlot process_;
  std::optional<ipc::Endpoint<proto::NetworkToBrowser, proto::BrowserToNetwork>> endpoint_;
  std::map<NavigationId, Navigation*> navigations_;
};

}  // namespace bulkhead::browser
