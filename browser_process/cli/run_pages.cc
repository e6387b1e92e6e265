#include "browser_process/cli/run_pages.h"

#include <array>
#include <cerrno>
#include <cstring>
#include <format>
#include <map>

#include "base/files.h"
#include "browser_process/cli/page_run.h"
#include "browser_process/cli/process_table_format.h"
#include "browser_process/cli/result_names.h"
#include "browser_process/devtools/server.h"
#include "browser_process/terminal.h"

namespace bulkhead::browser {
namespace {

class PagesRunner {
 public:
  PagesRunner(const Options& options, std::unique_ptr<Profile> profile)
      : options_(options), browser_(options.settings, std::move(profile)) {}

  bool StartDevTools() {
    devtools::Server& server = devtools_.emplace(browser_);
    // A client is about to open a page, and is likely to fetch it.
    browser_.Renderers().WarmSpare();
    browser_.Network().EnsureStarted();

    if (options_.debugging_pipe) server.ServePipe(UniqueFd(kDebuggingPipeIn), UniqueFd(kDebuggingPipeOut));
    if (!options_.debugging_port) return true;
    const std::expected<std::string, std::string> url = server.Listen(*options_.debugging_port);
    url ? PrintErrorLine("DevTools listening on " + *url)
        : PrintProblem("cannot listen on port " + std::to_string(*options_.debugging_port) + ": " + url.error());
    return url.has_value();
  }

  void OpenPages() {
    // A tab costs a process, and under --output-dir it can go as soon as its files are written.
    constexpr size_t kMaxPagesAtOnce = 8;
    while (pages_opened_ < options_.pages.size() && (!options_.output_folder || pages_opened_ < kMaxPagesAtOnce))
      OpenNextPage();
    ShowPagesDone();
    // What the screenshot will need can start while the page is on its way.
    if (options_.screenshot_path) browser_.Gpu().EnsureStarted();
    if (options_.screenshot_path || options_.pdf_path)
      browser_.Files().WithFonts([](FontMatcher& fonts) { fonts.WarmUp(); });
  }

  ExitStatus Status() const {
    if (has_bad_selector_) return ExitStatus::kWrongUsage;
    return output_failed_ || pages_failed_ > 0 ? ExitStatus::kPageFailed : ExitStatus::kDone;
  }

 private:
  void OpenNextPage() {
    const size_t index = pages_opened_++;
    // Later, since a page is done in the middle of a call from its tab.
    pages_.try_emplace(index, browser_, options_, options_.pages[index],
                       [this, index] { MessageLoop::Current().Runner().Post([this, index] { OnPageDone(index); }); });
  }

  void OnPageDone(size_t index) {
    PageRun& page = pages_.at(index);
    ++pages_done_;
    pages_failed_ += page.Failed();
    has_bad_selector_ |= page.HasBadSelector();
    if (has_bad_selector_) return MessageLoop::Current().Quit();
    if (options_.output_folder) {
      WriteIntoFolder(page, index);
      page.CloseTab();
      pages_.erase(index);
      if (pages_opened_ < options_.pages.size()) OpenNextPage();
      ShowPagesDone();
    }
    if (pages_done_ == options_.pages.size()) WriteResults();
  }

  void ShowPagesDone() const {
    const size_t count = options_.pages.size();
    if (!options_.output_folder) return;
    ShowProgress(
        pages_done_ == count ? "" : std::format("{} of {} pages done, {} failed", pages_done_, count, pages_failed_));
  }

  void WriteIntoFolder(const PageRun& page, size_t index) {
    const std::string stem =
        *options_.output_folder + '/' + ResultNameOf(options_.pages[index].url, index + 1, options_.pages.size());
    if (page.Markup()) Write(stem + ".html", *page.Markup() + '\n');
    if (page.Layers()) Write(stem + ".layers.txt", *page.Layers() + '\n');
    if (page.Picture())
      Write(stem + std::array{".png", ".jpg", ".webp"}[options_.screenshot_format.type()], *page.Picture());
    if (page.Pdf()) Write(stem + ".pdf", *page.Pdf());
  }

  void WriteResults() {
    for (const auto& [index, page] : pages_) {
      if (page.Markup()) Print(*page.Markup());
      if (page.Layers()) Print(*page.Layers());
      if (page.Picture() && options_.screenshot_path) Write(*options_.screenshot_path, *page.Picture());
      if (page.Pdf()) Write(*options_.pdf_path, *page.Pdf());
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

  void Write(const std::string& path, std::string_view bytes) {
    if (const auto written = WriteFileAtomically(path, bytes); !written) ReportOutputFailure(path, written.error());
  }

  void ReportOutputFailure(const std::string& where, const std::string& why) {
    if (!std::exchange(output_failed_, true)) PrintProblem("cannot write " + where + ": " + why);
  }

  const Options& options_;
  Browser browser_;
  std::optional<devtools::Server> devtools_;
  std::map<size_t, PageRun> pages_;  // By their place among the arguments.
  size_t pages_opened_ = 0;
  size_t pages_done_ = 0;
  size_t pages_failed_ = 0;
  bool has_bad_selector_ = false;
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
