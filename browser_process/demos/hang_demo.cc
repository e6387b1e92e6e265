// --demo=hang: one page is stuck beside one that runs.

#include <format>

#include "browser_process/demos/demo_stage.h"
#include "browser_process/demos/demos.h"
#include "browser_process/process_model/renderer_host.h"
#include "browser_process/terminal.h"

namespace bulkhead::browser {

bool RunHangDemo(const Settings& wanted) {
  const TemporarySites sites;
  const std::optional<Settings> settings = sites.Serve(wanted);
  if (!settings) return false;
  std::list<TickingTab> tabs;
  Browser browser(*settings);
  const TickingTab& stuck = tabs.emplace_back(browser, "a.test");
  tabs.emplace_back(browser, "b.test");
  if (!WaitUntil([&] { return std::ranges::all_of(tabs, &TickingTab::ticks); })) return false;
  PrintLine("2 tabs have loaded, each with a timer that ticks every 20 ms.");
  if (!ShowTicks(tabs)) return false;

  PrintLine("\na.test now runs for (;;);");
  FrameHost& frame = stuck.tab.MainFrame();
  frame.Navigate({.url = *Url::Parse("http://a.test/#hang")});
  const TimeTicks start = Clock::now();
  frame.Renderer()->Monitor().ExpectLife();
  if (!WaitFor(std::chrono::milliseconds(100)) || !ShowTicks(tabs)) return false;
  if (!WaitUntil([&] { return !stuck.is_responsive || !frame.Renderer(); }) || !frame.Renderer()) return false;
  PrintLine(std::format("After {:.1f} s the hang monitor reports that a.test is not responding.",
                        InMilliseconds(Clock::now() - start) / 1000));
  if (!ShowProcesses(browser) || !frame.Renderer()) return false;

  PrintLine("Its `event-trigger` thread still hears the browser, which has it stop the script. The page stays.");
  frame.Renderer()->InterruptScript();
  return WaitUntil([&] { return stuck.is_responsive; }) && ShowTicks(tabs);
}

}  // namespace bulkhead::browser
