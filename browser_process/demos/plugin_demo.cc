// --demo=plugin: two pages embed a PDF, and the one process that draws both is killed.

#include <csignal>
#include <format>
#include <list>

#include "browser_process/demos/demo_stage.h"
#include "browser_process/demos/demos.h"
#include "browser_process/plugins/plugin_host.h"
#include "browser_process/plugins/plugin_instance.h"
#include "browser_process/terminal.h"

namespace bulkhead::browser {
namespace {

// Null until the page's <embed> has loaded.
const PluginInstance* PluginIn(TickingTab& page) {
  const auto& children = page.tab.MainFrame().Children();
  return children.empty() ? nullptr : children.front()->Plugin();
}

void ShowBoxes(std::list<TickingTab>& tabs) {
  for (TickingTab& tab : tabs) {
    const std::string& error = PluginIn(tab)->Error();
    PrintLine(std::format("The box in {} shows {}", tab.host, error.empty() ? "the PDF." : "\"" + error + '"'));
  }
}

}  // namespace

bool RunPluginDemo(const Settings& wanted) {
  const TemporarySites sites;
  const std::optional<Settings> settings = sites.Serve(wanted);
  if (!settings) return false;
  Browser browser(*settings);
  std::list<TickingTab> tabs;
  for (const char* address : {"a.test/?pdf", "b.test/?pdf"}) tabs.emplace_back(browser, address);
  if (!WaitUntil([&] { return std::ranges::all_of(tabs, PluginIn); }) || browser.Plugins().Hosts().empty())
    return false;
  PrintLine("Two sites each embed a PDF. Their renderers never see its bytes: one plugin process draws both.");
  if (!ShowProcesses(browser)) return false;
  ShowBoxes(tabs);

  const pid_t plugin = browser.Plugins().Hosts().front().Process()->value().Pid();
  PrintLine(std::format("\nKilling the plugin, process {}.", plugin));
  kill(plugin, SIGKILL);
  if (!WaitUntil([&] { return browser.Plugins().Hosts().empty(); })) return false;
  ShowBoxes(tabs);
  if (!ShowTicks(tabs)) return false;

  TickingTab& first = tabs.front();
  PrintLine(std::format("Reloading {}, which starts a new plugin process.", first.host));
  first.tab.MainFrame().Reload();
  if (!WaitUntil([&] { return PluginIn(first) && PluginIn(first)->Error().empty(); })) return false;
  ShowBoxes(tabs);
  return ShowProcesses(browser);
}

}  // namespace bulkhead::browser
