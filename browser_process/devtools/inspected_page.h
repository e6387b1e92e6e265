#pragma once

#include <string>
#include <vector>

#include "browser_process/devtools/inspected_frame.h"
#include "browser_process/tabs/tab.h"

namespace bulkhead::browser::devtools {

class InspectedTab;

// A frame with those below it in the same renderer, which is what a session attaches to. For the main frame it is the
// `page` target, and for a frame in another renderer than its parent, an `iframe` target.
class InspectedPage {
 public:
  InspectedPage(InspectedTab& tab, InspectedFrame& root) : tab_(tab), root_(root) {}

  // The target's id is also its root frame's.
  const std::string& Id() const { return root_.Id(); }
  InspectedTab& GetInspectedTab() const { return tab_; }
  Tab& GetTab() const { return Frame().GetTab(); }
  InspectedFrame& Root() const { return root_; }
  FrameHost& Frame() const { return root_.Host(); }
  // Parents first.
  std::vector<InspectedFrame*> Frames() const;
  // Null for the main frame's.
  InspectedPage* Parent() const;

  const std::vector<Session*>& Sessions() const { return sessions_; }
  void AddSession(Session& session);
  void RemoveSession(Session& session);
  // Gives the renderer and the network service what the sessions now ask, for one of its frames or for all.
  void UpdateInspection(FrameHost& frame) const;
  void UpdateInspection() const;
  // It goes nowhere, and runs no new script, while a session is awaited.
  bool IsAwaiting() const;
  void UpdatePause();

  // To each session with the page that has switched on `events`.
  void Emit(Events events, std::string_view method, const json::object& params = {}) const;

  // A main frame fills its window, unless a client has given it a size of its own. A side of 0 is not set.
  Size window_size = {};
  Size emulated_size = {};
  Size WindowSize() const;
  void UpdateViewport() const;

 private:
  proto::Inspection WantedInspection() const;

  InspectedTab& tab_;
  InspectedFrame& root_;
  std::vector<Session*> sessions_;
};

}  // namespace bulkhead::browser::devtools
