#include "browser_process/cli/page_run.h"

#include <format>

#include "browser_process/cli/recorded_run.h"
#include "browser_process/process_model/renderer_host.h"
#include "browser_process/tabs/printing.h"
#include "browser_process/tabs/screenshot.h"
#include "browser_process/terminal.h"

namespace bulkhead::browser {
namespace {

constexpr std::chrono::seconds kLoadLimit(30);
// After --timeout, a page has this long to answer before its script is stopped, and so again until it does.
constexpr std::chrono::milliseconds kInterruptPeriod(100);

}  // namespace

PageRun::PageRun(Browser& browser, const Options& options, NavigationRequest request, Task on_done)
    : options_(options), request_(std::move(request)), on_done_(std::move(on_done)), tab_(browser.OpenTab()) {
  tab_.AddObserver(*this);
  if (options.wait_until == LoadStage::kNetworkIdle) {
    proto::Inspection inspection = tab_.MainFrame().Inspection();
    inspection.set_reports_network_quiet(true);
    tab_.MainFrame().SetInspection(std::move(inspection));
  }
  tab_.MainFrame().Navigate(request_);
  if (!options.IsOneShot()) return;
  // A program runs for as long as it has work.
  const std::optional<TimeDelta> limit = options.TimeLimit();
  if (limit || !request_.is_program || options.wait_for) After(limit.value_or(kLoadLimit), [this] { OnDeadline(); });
}

void PageRun::CloseTab() {
  if (!is_closed_) tab_.MainFrame().GetBrowser().CloseTab(tab_);
}

void PageRun::OnCommitted(const Navigation& navigation) {
  if (!navigation.Frame().Parent()) is_loaded_ = is_network_quiet_ = false;
}

void PageRun::OnLoadFinished(const LoadOutcome& outcome) {
  if (!options_.IsOneShot()) {
    if (!outcome.error.empty() && !options_.HasDevTools()) PrintProblem(outcome.error);
    return;
  }
  if (stage_ != Stage::kLoading && stage_ != Stage::kAwaitingSelector) return;
  if (!outcome.has_document) return Fail(outcome.error);
  load_error_ = outcome.error;
  is_loaded_ = true;
  if (options_.wait_until == LoadStage::kNetworkIdle && !is_network_quiet_ && load_error_.empty()) return;
  if (!options_.settings.virtual_time_budget_ms || request_.is_program || timed_out_) OnStageReached();
}

// An error page will never have what is waited for.
void PageRun::OnStageReached() {
  if (!options_.wait_for || !load_error_.empty()) return StartCollecting();
  stage_ = Stage::kAwaitingSelector;
  selector_wait_.emplace(tab_.MainFrame(), *options_.wait_for, [this](bool is_valid) {
    has_bad_selector_ = !is_valid;
    is_valid ? StartCollecting() : Fail("--wait-for: '" + *options_.wait_for + "' is not a valid selector");
  });
}

std::string PageRun::WhatIsAwaited() const {
  if (stage_ == Stage::kAwaitingSelector) return "an element that matches '" + *options_.wait_for + "'";
  if (!tab_.MainFrame().Committed()) return "a response";
  if (options_.wait_until == LoadStage::kDomContentLoaded) return "DOMContentLoaded";
  return is_loaded_ && options_.wait_until ? "the network to be idle" : "the load event";
}

void PageRun::OnCrashed(const std::string& reason) {
  if (stage_ != Stage::kDone) Fail(tab_.MainFrame().GetUrl().Href() + ": " + reason);
}

// In a one-shot run, a long script may be just what was asked for.
void PageRun::OnResponsiveChanged(FrameHost& frame, bool is_responsive) {
  is_hung_ = !is_responsive;
  if (is_hung_ && !options_.IsOneShot()) PrintProblem(frame.GetUrl().Href() + ": the page is not responding");
}

void PageRun::OnClosing() {
  is_closed_ = true;
  if (options_.IsOneShot() && stage_ != Stage::kDone) Fail(request_.url.Href() + ": its tab has been closed");
  stage_ = Stage::kDone;
}

void PageRun::OnMilestone(proto::DocumentEvent::Milestone milestone) {
  if (milestone == proto::DocumentEvent::IDLE) StopAwaitingIdle();
  is_network_quiet_ |= milestone == proto::DocumentEvent::NETWORK_QUIET;
  if (!options_.IsOneShot() || stage_ != Stage::kLoading) return;
  const FrameHost& frame = tab_.MainFrame();
  if (milestone == proto::DocumentEvent::DOM_CONTENT_LOADED && options_.wait_until == LoadStage::kDomContentLoaded &&
      !frame.Pending()) {
    const std::string problem = frame.Committed()->Problem();
    load_error_ = problem.empty() ? "" : frame.GetUrl().Href() + ": " + problem;
    OnStageReached();
  } else if (milestone == proto::DocumentEvent::VIRTUAL_TIME_SPENT ||
             (options_.wait_until == LoadStage::kNetworkIdle && is_loaded_ && is_network_quiet_)) {
    OnStageReached();
  }
}

// With no result to write, a recording goes on to show a page's first frame, and --explain also what its timers do.
bool PageRun::IsOnlyWatched() const { return options_.IsRecorded() && !options_.WantsResult() && !request_.is_program; }

void PageRun::StopAwaitingIdle() {
  is_idle_ = true;
  if (stage_ == Stage::kAwaitingIdle) CollectNext();
}

void PageRun::OnConsoleMessage(std::string_view text) {
  if (options_.WantsResult() || options_.PrintsSteps() || options_.HasDevTools() || stage_ == Stage::kDone) return;
  // As in `bulkhead endless.js | head`.
  if (!PrintLine(text) && options_.IsOneShot()) Fail("cannot write to standard output");
}

void PageRun::OnUncaughtError(std::string_view text) {
  if (stage_ == Stage::kDone) return;
  if (!options_.HasDevTools()) PrintErrorLine(text);
  failed_ |= request_.is_program;
}

void PageRun::OnDeadline() {
  if (stage_ == Stage::kDone) return;
  if ((options_.wait_until || options_.wait_for) && stage_ <= Stage::kAwaitingSelector) {
    return Fail(std::format("{}: net::ERR_TIMED_OUT (still waiting for {} after {:g} ms)", request_.url.Href(),
                            WhatIsAwaited(), InMilliseconds(options_.TimeLimit().value_or(kLoadLimit))));
  }
  if (!options_.TimeLimit()) {
    const char* cause = is_hung_ ? "a script has kept the page from responding" : "not done after 30 s";
    return Fail(request_.url.Href() + ": net::ERR_TIMED_OUT (" + cause + "; --timeout writes what there is)");
  }
  RecordTimeLimit(options_);
  timed_out_ = true;
  FrameHost& frame = tab_.MainFrame();
  frame.StopLoading();
  InterruptUntilDone(kLoadLimit / kInterruptPeriod);
  frame.EnsureDocument();  // With no response yet, what there is, is a blank page.
  if (stage_ == Stage::kLoading) StartCollecting();
  StopAwaitingIdle();
}

void PageRun::InterruptUntilDone(int attempts_left) {
  After(kInterruptPeriod, [this, attempts_left] {
    if (stage_ == Stage::kDone) return;
    if (attempts_left == 0) return Fail(request_.url.Href() + ": the page does not answer");
    if (RendererHost* renderer = tab_.MainFrame().Renderer()) renderer->InterruptScript();
    InterruptUntilDone(attempts_left - 1);
  });
}

void PageRun::StartCollecting() {
  stage_ = Stage::kCollecting;
  selector_wait_.reset();
  markup_.reset();
  layers_.reset();
  picture_.reset();
  pdf_.reset();
  CollectNext();
}

void PageRun::CollectNext() {
  if (options_.dump_dom && !markup_) return tab_.MainFrame().SerializeDocument(StoreIn(markup_));
  const ScreenshotArea area = {.whole_page = options_.full_page};
  if (options_.dump_layers && !layers_) return DumpLayers(tab_.MainFrame(), area, StoreIn(layers_));
  if ((options_.screenshot_path || IsOnlyWatched()) && !picture_)
    return CaptureScreenshot(tab_.MainFrame(), area, StoreIn(picture_), options_.screenshot_format);
  if (options_.pdf_path && !pdf_) return PrintToPdf(tab_.MainFrame(), DefaultPrintSettings(), StoreIn(pdf_));
  if (options_.explain_path && IsOnlyWatched() && !is_idle_ && !options_.settings.virtual_time_budget_ms) {
    stage_ = Stage::kAwaitingIdle;
    return;
  }
  load_error_.empty() ? Finish() : Fail(load_error_);
}

FrameHost::ResultCallback PageRun::StoreIn(std::optional<std::string>& result) {
  FrameHost& frame = tab_.MainFrame();
  return [this, &frame, &result, document = frame.DocumentId()](auto answer) {
    if (stage_ != Stage::kCollecting) return;
    if (answer) {
      result = std::move(*answer);
      return CollectNext();
    }
    if (frame.DocumentId() == document) return Fail(frame.GetUrl().Href() + ": " + answer.error().message);
    // The page has moved on just after its load, so the results will be those of the next.
    stage_ = Stage::kLoading;
    if (timed_out_) StartCollecting();
  };
}

void PageRun::Fail(const std::string& message) {
  PrintProblem(message);
  // The message starts with a URL, which may hold a password or a whole document.
  const size_t cause = message.starts_with("data:") ? message.rfind(": ") : message.find(": ");
  RecordEnding("The run has failed: " + message.substr(cause == std::string::npos ? 0 : cause + 2) + '.');
  failed_ = true;
  if (options_.IsOneShot()) Finish();
}

void PageRun::Finish() {
  selector_wait_.reset();
  stage_ = Stage::kDone;
  on_done_();
}

void PageRun::After(TimeDelta delay, Task task) {
  MessageLoop::Current().Runner().PostDelayed(delay, weak_factory_.Guard(std::move(task)));
}

}  // namespace bulkhead::browser
