#include "browser_process/demos/demo_stage.h"

#include <format>

#include "base/files.h"
#include "browser_process/cli/process_table_format.h"
#include "browser_process/terminal.h"

namespace bulkhead::browser {
namespace {

constexpr std::string_view kTickingPage =
#include "browser_process/demos/ticking_page.html.inc"
    ;

constexpr std::string_view kHelloPdf = R"(%PDF-1.4
1 0 obj <</Type/Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type/Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type/Page /Parent 2 0 R /MediaBox [0 0 200 100] /Contents 4 0 R
  /Resources <</Font <</F <</Type/Font /Subtype/Type1 /BaseFont/Helvetica>> >> >> >> endobj
4 0 obj <</Length 35>> stream
BT /F 40 Tf 50 40 Td (Hello) Tj ET
endstream endobj
trailer <</Root 1 0 R>>
%%EOF
)";

}  // namespace

TemporarySites::TemporarySites() {
  std::error_code error;
  if (root_.Path().empty()) return;
  for (const char* host : {"a.test", "www.a.test", "b.test", "c.test"}) {
    std::filesystem::create_directory(root_.Path() / host, error);
    if (!WriteFileAtomically(root_.Path() / host / "index.html", kTickingPage) ||
        !WriteFileAtomically(root_.Path() / host / "hello.pdf", kHelloPdf)) {
      Remove();
      return;
    }
  }
}

std::optional<Settings> TemporarySites::Serve(Settings settings) const {
  if (root_.Path().empty()) return PrintProblem("cannot make a temporary folder for the demo's sites"), std::nullopt;
  settings.site_root = root_.Path();
  settings.virtual_time_budget_ms.reset();
  settings.keeps_spare = true;
  return settings;
}

TickingTab::TickingTab(Browser& browser, std::string address) : host(std::move(address)), tab(browser.OpenTab()) {
  tab.AddObserver(*this);
  tab.MainFrame().Navigate({.url = *Url::Parse("http://" + host)});
}

void TickingTab::OnLoadFinished(const LoadOutcome& outcome) {
  is_loaded = true;
  load_error = outcome.error;
}

void TickingTab::OnConsoleMessage(std::string_view text) {
  ++ticks;
  last_message = text;
}

bool WaitUntil(const std::function<bool()>& is_done) {
  for (const TimeTicks deadline = Clock::now() + std::chrono::seconds(20); !is_done();) {
    if (Clock::now() > deadline) return PrintProblem("the demo has stalled"), false;
    const auto woke = std::make_shared<bool>(false);
    MessageLoop::Current().Runner().PostDelayed(std::chrono::milliseconds(5), [woke] {
      *woke = true;
      MessageLoop::Current().Quit();
    });
    MessageLoop::Current().Run();
    if (!*woke) return false;
  }
  return true;
}

bool WaitFor(TimeDelta time) {
  return WaitUntil([end = Clock::now() + time] { return Clock::now() >= end; });
}

std::optional<ProcessTable> WaitForProcessTable(Browser& browser) {
  const auto table = std::make_shared<ProcessTable>();
  CollectProcessTable(browser, [table](ProcessTable rows) { *table = std::move(rows); });
  return WaitUntil([&] { return !table->empty(); }) ? std::optional(*table) : std::nullopt;
}

bool ShowProcesses(Browser& browser) {
  const std::optional<ProcessTable> table = WaitForProcessTable(browser);
  return table && PrintLine('\n' + FormatProcessesAsText(*table) + '\n');
}

bool ShowTicks(std::list<TickingTab>& tabs) {
  for (TickingTab& tab : tabs) tab.ticks = 0;
  if (!WaitFor(std::chrono::milliseconds(300))) return false;
  std::string line = "Ticks in 300 ms:";
  for (const TickingTab& tab : tabs) line += std::format("  {} {}", tab.host, tab.ticks);
  return PrintLine(line);
}

}  // namespace bulkhead::browser
