#pragma once

#include <expected>
#include <list>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "browser_process/browser.h"
#include "browser_process/devtools/inspected_workers.h"
#include "browser_process/devtools/method.h"
#include "browser_process/devtools/session.h"

namespace bulkhead::browser::devtools {

class InspectedTab;

// Speaks the Chrome DevTools protocol, on the UI thread. It keeps the targets and the sessions, and hands each command
// to its domain. Make it before any tab is opened. https://chromedevtools.github.io/devtools-protocol/
class Server final : private TransportDelegate {
 public:
  explicit Server(Browser& browser);
  ~Server();

  // Returns the browser's WebSocket URL.
  std::expected<std::string, std::string> Listen(uint16_t port);
  // The browser ends when this client goes.
  void ServePipe(UniqueFd input, UniqueFd output);

  Browser& GetBrowser() const { return browser_; }
  std::vector<Target> Targets() const;
  std::optional<Target> FindTarget(std::string_view id) const;
  std::string IdOf(const Target& target) const;
  std::string IdOfFrame(FrameId frame) const;
  json::object Describe(const Target& target) const;
  InspectedPage& PageOf(const Tab& tab) const;
  std::string WebSocketUrlOf(const Target& target) const;
  const std::map<std::string_view, Method>& Methods() const { return methods_; }

  // Both tell the parent session.
  Session& Attach(Session& parent, const Target& target, bool is_awaited = false);
  void Detach(Session& session);
  Session* FindSession(const Link* link, std::string_view id);
  bool HasAttached(const Session& parent, const Target& target) const;

  // Tells those who discover targets, about each of the page's.
  void Announce(InspectedPage& page, std::string_view event, const json::object& params = {});
  void OnPageAdded(InspectedPage& page);
  void OnPageGoing(InspectedPage& page);
  void OnWorkerAdded(InspectedWorker& worker);
  void OnWorkerGoing(InspectedWorker& worker);
  // Destroys `tab`.
  void OnTabClosing(InspectedTab& tab);

 private:
  std::optional<std::string> OnHttpRequest(const std::string& path, bool is_put) override;
  bool OnConnect(const std::shared_ptr<Link>& link, const std::string& path) override;
  void OnMessage(const Link* link, const std::string& message) override;
  void OnDisconnect(const Link* link) override;

  void OnTabOpened(Tab& tab);
  void Announce(const Target& target, std::string_view event, json::object params = {});
  void AutoAttach(std::span<const Target> targets);
  Session& AddSession(const std::shared_ptr<Link>& link, const Target& target, Session* parent,
                      bool is_awaited = false);

  Browser& browser_;
  const std::string browser_id_ = NewRandomId();
  const std::string frame_id_prefix_ = NewRandomId().substr(0, 24);
  uint16_t port_ = 0;
  const Link* pipe_ = nullptr;
  std::map<std::string_view, Method> methods_;
  std::vector<std::unique_ptr<InspectedTab>> tabs_;
  const std::unique_ptr<InspectedWorkers> workers_ = std::make_unique<InspectedWorkers>(*this);
  std::list<Session> sessions_;
  WeakPtrFactory<TransportDelegate> weak_factory_{this};
};

// Whether a session with `parent` that attaches automatically gets `target`.
bool IsBeneath(const Target& target, const Target& parent);

// What Browser.getVersion and /json/version call us.
inline constexpr std::string_view kProduct = "Bulkhead/" BULKHEAD_VERSION;
inline constexpr std::string_view kProtocolVersion = "1.3";

}  // namespace bulkhead::browser::devtools
