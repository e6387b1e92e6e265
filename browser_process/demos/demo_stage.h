#pragma once

#include <functional>
#include <list>
#include <optional>
#include <string>

#include "base/temporary_folder.h"
#include "browser_process/process_model/process_table.h"
#include "browser_process/tabs/tab.h"

// What the demos share. They report only what they observe: ticks are console messages from the pages' own timers, and
// processes are read from /proc.
namespace bulkhead::browser {

// A folder for --site-root, so that a demo needs no network and no files of its own. Each of a.test, www.a.test, b.test
// and c.test has the ticking page, and a PDF.
class TemporarySites {
 public:
  TemporarySites();

  // `settings`, changed to serve these sites. Absent, with the problem printed, if the folder could not be made.
  std::optional<Settings> Serve(Settings settings) const;
  void Remove() { root_.Remove(); }

 private:
  TemporaryFolder root_{"demo"};
};

// A tab with the ticking page, which see for what its query can ask.
struct TickingTab final : TabObserver {
  TickingTab(Browser& browser, std::string address);

  void OnLoadFinished(const LoadOutcome& outcome) override;
  void OnCrashed(const std::string& reason) override { crash = reason; }
  void OnConsoleMessage(std::string_view text) override;
  void OnResponsiveChanged(FrameHost&, bool responsive) override { is_responsive = responsive; }

  const std::string host;  // With any path and query.
  std::string crash;
  std::string load_error;
  std::string last_message;
  bool is_loaded = false;
  bool is_responsive = true;
  int ticks = 0;
  Tab& tab;
};

// These run the loop. They give false, or nothing, if that takes too long or a signal quits it.
bool WaitUntil(const std::function<bool()>& is_done);
bool WaitFor(TimeDelta time);
std::optional<ProcessTable> WaitForProcessTable(Browser& browser);
bool ShowProcesses(Browser& browser);
bool ShowTicks(std::list<TickingTab>& tabs);

}  // namespace bulkhead::browser
