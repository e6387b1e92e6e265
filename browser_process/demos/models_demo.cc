// --demo=models: the same tabs under each process model.

#include <array>
#include <format>
#include <map>

#include "browser_process/demos/demo_stage.h"
#include "browser_process/demos/demos.h"
#include "browser_process/process_model/renderer_host.h"
#include "browser_process/terminal.h"

namespace bulkhead::browser {
namespace {

// As in "tab 1's frame (b.test)".
std::string NameOfFrame(Browser& browser, FrameHost& frame) {
  const std::optional<FrameId> creator = frame.GetTab().Creator();
  const Tab* named = creator ? &browser.FindFrame(*creator)->GetTab() : &frame.GetTab();
  int number = 0;
  for (const std::unique_ptr<Tab>& tab : browser.Tabs()) {
    number += !tab->Creator();
    if (tab.get() == named) break;
  }
  const char* part = frame.Parent() ? "'s frame" : creator ? "'s popup" : "";
  return std::format("tab {}{} ({})", number, part, frame.GetUrl().Hostname());
}

bool ShowModel(Settings settings, std::string_view title) {
  settings.keeps_spare = false;
  std::list<TickingTab> tabs;
  Browser browser(std::move(settings));
  for (const char* address : {"a.test/?frame=b.test", "a.test/?popup=www.a.test", "b.test"})
    tabs.emplace_back(browser, address);
  const auto has_loaded = [](const std::unique_ptr<Tab>& tab) {
    const Navigation* shown = tab->MainFrame().Committed();
    return shown && shown->GetUrl().IsHttp() && shown->GetState() == Navigation::State::kLoaded;
  };
  if (!WaitUntil(
          [&] { return browser.Tabs().size() > tabs.size() && std::ranges::all_of(browser.Tabs(), has_loaded); }))
    return false;
  const std::optional<ProcessTable> table = WaitForProcessTable(browser);
  if (!table) return false;

  int64_t memory_kib = 0;
  for (const ProcessRow& row : *table) memory_kib += row.memory_kib;
  PrintLine(std::format("\n{}: {} {}, {:.0f} MiB", title, table->size(), table->size() == 1 ? "process" : "processes",
                        static_cast<double>(memory_kib) / 1024));
  std::map<RendererId, std::string> lines;
  for (const std::unique_ptr<Tab>& tab : browser.Tabs()) {
    for (FrameHost* frame : tab->MainFrame().Subtree()) {
      if (!frame->Renderer()) continue;
      std::string& line = lines[frame->Renderer()->Id()];
      line += (line.empty() ? "" : ", ") + NameOfFrame(browser, *frame);
    }
  }
  for (int number = 0; const auto& [id, line] : lines) PrintLine(std::format("  renderer {}: {}", ++number, line));
  return true;
}

}  // namespace

bool RunModelsDemo(const Settings& wanted) {
  const TemporarySites sites;
  std::optional<Settings> settings = sites.Serve(wanted);
  if (!settings) return false;
  PrintLine(
      "Tab 1 shows a.test with a frame of b.test. Tab 2 shows a.test and opens www.a.test. Tab 3 shows b.test.\n"
      "Memory is the proportional set size of all processes, the browser and its services included.");
  // The last loads the children's libraries into this process, which would count against any after it.
  constexpr auto kModels = std::to_array<std::pair<ProcessModel, std::string_view>>({
      {ProcessModel::kPerSiteInstance, "The default, --site-per-process"},
      {ProcessModel::kPerSite, "--process-per-site"},
      {ProcessModel::kPerTab, "--process-per-tab"},
      {ProcessModel::kSingleProcess, "--single-process"},
  });
  return std::ranges::all_of(kModels, [&settings](const auto& model) {
    settings->process_model = model.first;
    return ShowModel(*settings, model.second);
  });
}

}  // namespace bulkhead::browser
