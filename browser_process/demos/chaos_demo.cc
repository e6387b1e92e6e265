// --demo=chaos: children are killed at random while pages work.

#include <format>
#include <map>
#include <random>

#include "browser_process/demos/demo_stage.h"
#include "browser_process/demos/demos.h"
#include "browser_process/process_model/renderer_host.h"
#include "browser_process/tabs/screenshot.h"
#include "browser_process/terminal.h"

namespace bulkhead::browser {
namespace {

class ChaosDemo {
 public:
  ChaosDemo(Settings settings, uint64_t seed) : browser_(std::move(settings)), random_(seed) {
    for (const char* host : {"a.test", "b.test", "c.test"}) tabs_.emplace_back(browser_, std::string(host) + "/?work");
  }

  bool Run() {
    constexpr int kRounds = 12;
    if (!AllWork()) return false;
    for (int round = 1; round <= kRounds; ++round) {
      const std::optional<std::string> victim = KillOne();
      if (!victim) return false;
      std::string outcome = "no tab was lost";
      for (TickingTab& tab : tabs_) {
        if (std::exchange(tab.crash, "").empty()) continue;
        outcome = std::string(tab.tab.MainFrame().GetUrl().Hostname()) + " crashed, and was reloaded";
        tab.tab.MainFrame().Reload();
      }
      if (!AllWork()) return false;
      PrintLine(std::format("{:2}. Killed {:<26} {}", round, *victim + ':', outcome));
    }
    PrintLine("\nEvery tab fetches, ticks and paints. What each has kept in its storage and cookies:");
    for (const TickingTab& tab : tabs_) {
      PrintLine(std::format("  {}: {}", tab.tab.MainFrame().GetUrl().Hostname(), tab.last_message));
    }
    return true;
  }

 private:
  // Each page has completed a fetch since now, and one has had its picture taken, so every kind of child is at work.
  bool AllWork() {
    for (TickingTab& tab : tabs_) tab.ticks = 0;
    if (!WaitUntil([this] { return std::ranges::all_of(tabs_, &TickingTab::ticks); })) return false;
    const auto taken = std::make_shared<std::optional<bool>>();
    CaptureScreenshot(tabs_.front().tab.MainFrame(), {}, [taken](const auto& png) { *taken = png.has_value(); });
    return WaitUntil([&] { return taken->has_value(); }) && **taken;
  }

  std::optional<std::string> KillOne() {
    // With no zygote, the next renderer that is wanted brings one back.
    if (!WaitForProcessTable(browser_)) return std::nullopt;
    std::vector<std::pair<std::string, const std::optional<ProcessHandle>*>> children = {
        {"the network service", browser_.Network().Process().get()},
        {"the GPU process", browser_.Gpu().Process().get()},
        {"the zygote", browser_.Launcher().Zygote().get()}};
    for (const TickingTab& tab : tabs_) {
      const FrameHost& frame = tab.tab.MainFrame();
      children.emplace_back(std::format("the renderer of {}", frame.GetUrl().Hostname()), &frame.Renderer()->Process());
    }
    const size_t index = random_() % children.size();
    const auto& [name, process] = children[index];
    if (process && *process) (*process)->Kill();
    const bool is_renderer = index >= children.size() - tabs_.size();
    const auto has_crashed = [](const TickingTab& tab) { return !tab.crash.empty(); };
    const bool waited = is_renderer ? WaitUntil([&] { return std::ranges::any_of(tabs_, has_crashed); })
                                    : WaitFor(std::chrono::milliseconds(50));
    return waited ? std::optional(name) : std::nullopt;
  }

  std::list<TickingTab> tabs_;
  Browser browser_;
  std::mt19937_64 random_;
};

}  // namespace

bool RunChaosDemo(const Settings& wanted, std::optional<uint64_t> chosen_seed) {
  if (wanted.process_model == ProcessModel::kSingleProcess) {
    return PrintProblem("--demo=chaos kills children, and under --single-process there are none"), false;
  }
  const TemporarySites sites;
  std::optional<Settings> settings = sites.Serve(wanted);
  if (!settings) return false;
  settings->network_in_process = false;
  const uint64_t seed = chosen_seed.value_or(std::random_device()() % 1000);
  PrintLine(std::format(
      "3 tabs fetch and store while children are killed. --demo=chaos:{} kills the same ones again.\n", seed));
  return ChaosDemo(std::move(*settings), seed).Run();
}

}  // namespace bulkhead::browser
