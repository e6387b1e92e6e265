#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "browser_process/devtools/session.h"
#include "browser_process/tabs/tab.h"

namespace bulkhead::browser::devtools {

// What the protocol knows of one tab. It turns what happens there into events for the tab's sessions, and keeps the
// execution contexts, so that a renderer need not make one until a command uses it.
class InspectedPage final : private TabObserver {
 public:
  struct ExecutionContext {
    int id;
    uint32_t world;  // 0 is the page's own.
  };

  InspectedPage(Server& server, Tab& tab);
  ~InspectedPage();

  // The page's id is also its main frame's.
  const std::string& Id() const { return id_; }
  const std::string& TabId() const { return tab_id_; }
  Tab& GetTab() const { return tab_; }
  FrameHost& Frame() const { return tab_.MainFrame(); }

  const std::vector<Session*>& Sessions() const { return sessions_; }
  void AddSession(Session& session);
  void RemoveSession(Session& session);
  // Gives the renderer what the sessions now ask of it.
  void UpdateInspection();

  // Navigates once no session is awaited any more.
  void NavigateWhenReleased(Url url);
  void ResumeIfReleased();
  // Answers `call` when the navigation has committed or failed.
  void Navigate(Url url, Call call);

  uint32_t WorldNamed(const std::string& name);
  const ExecutionContext& EnsureContext(uint32_t world);
  const ExecutionContext* FindContext(int id) const;
  void ReplayContexts(const Session& session) const;
  void ReplayLifecycle(const Session& session) const;
  json::object DescribeFrame() const;

  // To each session with the page that has switched on `events`.
  void Emit(Events events, std::string_view method, const json::object& params = {}) const;

 private:
  void OnNavigationStarted(const Navigation& navigation) override;
  void OnResponse(const Navigation& navigation, const proto::ResponseHead& head, bool is_redirect) override;
  void OnNavigationFailed(const Navigation& navigation, const std::string& error) override;
  void OnCommitted(const Navigation& navigation) override;
  void OnMilestone(proto::DocumentEvent::Milestone milestone) override;
  void OnUrlChanged() override;
  void OnTitleChanged() override;
  void OnInspectorEvent(uint32_t world, const std::string& method, std::string_view params) override;
  void OnLoadFinished(const LoadOutcome& outcome) override;
  void OnCrashed(const std::string& reason) override;
  void OnClosing() override;

  void ReachLifecycle(const std::string& name);
  json::object DescribeContext(const ExecutionContext& context) const;

  Server& server_;
  Tab& tab_;
  const std::string id_ = NewRandomId();
  const std::string tab_id_ = NewRandomId();
  std::vector<Session*> sessions_;
  std::optional<Url> held_url_;
  std::map<NavigationId, Call> navigate_calls_;
  NavigationId document_ = {};  // The last one, even if it has crashed.
  std::vector<json::object> lifecycle_;
  std::vector<std::string> world_names_ = {""};
  std::vector<ExecutionContext> contexts_;
  int last_context_id_ = 0;
};

// A document's loader and its request both go by this.
inline std::string LoaderIdOf(NavigationId id) { return "L" + std::to_string(std::to_underlying(id)); }
// Seconds on the monotonic clock.
inline double Timestamp() { return InMilliseconds(Clock::now().time_since_epoch()) / 1000; }

}  // namespace bulkhead::browser::devtools
