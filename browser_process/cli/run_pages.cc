#include "browser_process/cli/run_pages.h"

#include <cerrno>
#include <cstring>
#include <list>

#include "base/files.h"
#include "browser_process/cli/page_run.h"
#include "browser_process/cli/process_table_format.h"
#include "browser_process/cli/terminal.h"
#include "browser_process/devtools/server.h"

namespace bulkhead::browser {
namespace {

class PagesRunner {
 public:
  PagesRunner(const Options& options, std::unique_ptr<Profile> profile)
      : options_(options), browser_(options.settings, std::move(profile)) {}

  bool StartDevTools() {
    // A client is about to open a page, and is likely to fetch it.
    browser_.Renderers().WarmSpare();
    browser_.Network().EnsureStarted();
    devtools::Server& server = devtools_.emplace(browser_);
    if (options_.debugging_pipe) server.ServePipe(UniqueFd(kDebuggingPipeIn), UniqueFd(kDebuggingPipeOut));
    if (!options_.debugging_port) return true;
    const std::expected<std::string, std::string> url = server.Listen(*options_.debugging_port);
    url ? PrintErrorLine("DevTools listening on " + *url)
        : PrintProblem("cannot listen on port " + std::to_string(*options_.debugging_port) + ": " + url.error());
    return url.has_value();
  }

  void OpenPages() {
    for (const NavigationRequest& request : options_.pages) {
      pages_.emplace_back(browser_, options_, request, [this] {
        if (++pages_done_ == pages_.size()) WriteResults();
      });
    }
    // What the screenshot will need can start while the page is on its way.
    if (options_.screenshot_path) {
      browser_.Gpu().EnsureStarted();
      browser_.Files().WithFonts([](FontMatcher& fonts) { fonts.WarmUp(); });
    }
  }

  ExitStatus Status() const {
    const bool failed = output_failed_ || (options_.IsOneShot() && std::ranges::any_of(pages_, &PageRun::Failed));
    return failed ? ExitStatus::kPageFailed : ExitStatus::kDone;
  }

 private:
  void WriteResults() {
    for (const PageRun& page : pages_) {
      if (page.Markup()) Print(*page.Markup());
      if (page.Layers()) Print(*page.Layers());
      if (page.Png() && options_.screenshot_path) WriteScreenshot(*page.Png());
    }
    if (!options_.list_processes) return MessageLoop::Current().Quit();
    CollectProcessTable(browser_, [this](const ProcessTable& table) {
      Print(options_.list_processes == TableFormat::kJson ? FormatProcessesAsJson(table)
                                                          : FormatProcessesAsText(table));
      MessageLoop::Current().Quit();
    });
  }

  void Print(std::string_view result) {
    if (!PrintResult(result)) ReportOutputFailure("standard output", std::strerror(errno));
  }

  void WriteScreenshot(std::string_view png) {
    const auto written = WriteFileAtomically(*options_.screenshot_path, png);
    if (!written) ReportOutputFailure(*options_.screenshot_path, written.error());
  }

  void ReportOutputFailure(const std::string& where, const std::string& why) {
    if (!std::exchange(output_failed_, true)) PrintProblem("cannot write " + where + ": " + why);
  }

  const Options& options_;
  Browser browser_;
  std::optional<devtools::Server> devtools_;
  std::list<PageRun> pages_;
  size_t pages_done_ = 0;
  bool output_failed_ = false;
};

}  // namespace

ExitStatus RunPages(const Options& options) {
  auto profile = options.profile_folder ? Profile::Open(*options.profile_folder, PrintProblem) : nullptr;
  if (!profile) {
    PrintProblem(profile.error());
    return ExitStatus::kWrongUsage;
  }
  PagesRunner runner(options, std::move(*profile));
  if (options.HasDevTools() && !runner.StartDevTools()) return ExitStatus::kWrongUsage;
  runner.OpenPages();
  MessageLoop::Current().Run();
  return runner.Status();
}

}  // namespace bulkhead::browser
