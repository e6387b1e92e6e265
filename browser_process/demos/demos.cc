#include "browser_process/demos/demos.h"

#include <array>
#include <charconv>
#include <format>

#include "browser_process/terminal.h"

namespace bulkhead::browser {
namespace {

struct Demo {
  std::string_view name;
  std::string_view summary;
  bool (*run)(const Settings&);
};

constexpr auto kDemos = std::to_array<Demo>({
    {"crash", "Crash one of three tabs, with and without separate processes", RunCrashDemo},
    {"models", "Load the same tabs under each process model, and show who shares what", RunModelsDemo},
    {"hang", "Hang one page beside one that runs, and stop its script", RunHangDemo},
    {"layers", "Move a box by left and by transform, and keep it moving while the page hangs", RunLayersDemo},
    {"plugin", "Kill the process that draws the PDFs of two pages", RunPluginDemo},
    {"chaos", "Kill children at random while pages work; chaos:SEED repeats a run",
     [](const Settings& settings) { return RunChaosDemo(settings, std::nullopt); }},
});

ExitStatus StatusOfDemo(bool finished) { return finished ? ExitStatus::kDone : ExitStatus::kPageFailed; }

}  // namespace

ExitStatus RunDemo(std::string_view name, const Settings& settings) {
  for (const Demo& demo : kDemos) {
    if (name == demo.name) return StatusOfDemo(demo.run(settings));
    if (name == "list") PrintLine(std::format("--demo={:<8}{}", demo.name, demo.summary));
  }
  if (name == "list") return ExitStatus::kDone;
  if (constexpr std::string_view kSeeded = "chaos:"; name.starts_with(kSeeded)) {
    uint64_t seed = 0;
    const auto [end, error] = std::from_chars(name.data() + kSeeded.size(), name.data() + name.size(), seed);
    if (error == std::errc() && end == name.data() + name.size()) return StatusOfDemo(RunChaosDemo(settings, seed));
  }
  PrintProblem("there is no demo called '" + std::string(name) + "'; --demo lists them");
  return ExitStatus::kWrongUsage;
}

}  // namespace bulkhead::browser
