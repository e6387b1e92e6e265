#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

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

  // `navigation` hears of redirects, and then of a response or a failure. It must end in
  // CancelNavigation(), OpenDocumentChannel() or StartDownload().
  void StartNavigation(Navigation& navigation);
  void CancelNavigation(NavigationId id);

  // The renderer's end of a channel for one document. With `navigation`, that one's body comes down it.
  UniqueFd OpenDocumentChannel(RendererId renderer, ContextId context, FrameId frame, const Principal& principal,
                               std::optional<NavigationId> navigation);

  // Gets each piece of a body, and last that it has ended, perhaps with an error.
  using BodyReader = std::function<void(std::string_view bytes, bool ended, const std::string& error)>;

  void StartDownload(NavigationId id);
  // A download that is kept in memory. It too needs EndDownload().
  void ReadBody(NavigationId id, BodyReader reader);
  void DidWriteDownload(NavigationId id, size_t count);
  void EndDownload(NavigationId id);

  // All of these outlast the process. The proxy must be one that ProxyRules takes.
  void SetProxy(ContextId context, const std::string& server, const std::string& bypass_list);
  void IgnoreCertificateErrors(bool ignores);
  void ClearCache(ContextId context);
  void ChangeCookie(ContextId context, const proto::Cookie& cookie, bool removed);
  void SetRules(FrameId frame, const proto::TrafficRules& rules);
  void DropFrame(FrameId frame);
  void DropContext(ContextId id);

  void Decide(proto::RequestDecision decision, const std::optional<std::string>& body);
  void GetResponseBody(const std::string& request_id,
                       std::move_only_function<void(std::optional<std::string>)> callback);

 private:
  void OnMessage(const proto::NetworkToBrowser& message);
  void OnTraffic(const proto::TrafficEvent& event);
  void OnDownloadData(NavigationId id, const std::string& bytes, bool ended, const std::string& error);
  void OnGone();
  // A process that starts later is brought up to date, so none is started for this.
  void SendIfRunning(const proto::BrowserToNetwork& message) const;

  Navigation* FindNavigation(uint32_t id) const;

  Browser& browser_;
  ChildSlot process_;
  std::optional<ipc::Endpoint<proto::NetworkToBrowser, proto::BrowserToNetwork>> endpoint_;
  std::map<NavigationId, Navigation*> navigations_;
  std::map<NavigationId, BodyReader> downloads_;  // Without a reader, it is the download manager's.
  // The messages that a new process must get.
  std::map<ContextId, proto::BrowserToNetwork> proxies_;
  std::map<FrameId, proto::BrowserToNetwork> rules_;
  std::optional<proto::BrowserToNetwork> certificate_rule_;
};

}  // namespace bulkhead::browser
