#include "browser_process/cli/recorded_run.h"

#include <cstring>
#include <format>

#include "base/files.h"
#include "base/message_loop.h"
#include "browser_process/explain/report.h"
#include "browser_process/terminal.h"
#include "browser_process/tracing/trace_format.h"

namespace bulkhead::browser {
namespace {

bool WriteRecording(const std::string& path, std::string_view text) {
  const std::expected<void, std::string> written = WriteFileAtomically(path, text);
  if (!written) PrintProblem("cannot write " + path + ": " + written.error());
  return written.has_value();
}

std::string TitleOf(const Options& options) {
  if (options.demo) return "--demo=" + *options.demo;
  if (options.pages.empty()) return "Bulkhead";
  return explain::ShortNameOf(trace::SafeUrl(options.pages.front().url.Href()));
}

}  // namespace

RecordedRun::RecordedRun(const Options& options) : options_(options) {
  if (!options.IsRecorded()) return;
  recording_.emplace(options.explain_path ? trace::Level::kSteps : trace::Level::kTrace);
  if (options.explain_path && !options.WantsResult() && !options.HasDevTools()) QuitOnceFull();
}

void RecordedRun::QuitOnceFull() {
  if (recording_->IsFull()) return MessageLoop::Current().Quit();
  MessageLoop::Current().Runner().PostDelayed(std::chrono::milliseconds(100),
                                              weak_factory_.Guard([this] { QuitOnceFull(); }));
}

bool RecordedRun::Write(int ending_signal) {
  if (!recording_) return true;
  if (ending_signal) RecordEnding(std::format("The run was ended by a signal: {}.", strsignal(ending_signal)));
  const Timeline timeline(recording_->Finish());
  if (timeline.Truncation()) PrintProblem(*timeline.Truncation());
  bool is_written = !options_.trace_path || WriteRecording(*options_.trace_path, FormatTrace(timeline));
  if (options_.explain_path) {
    explain::Report report = explain::BuildReport(timeline);
    report.title = TitleOf(options_);
    is_written &= options_.PrintsSteps() ? PrintLine(explain::FormatAsText(report))
                                         : WriteRecording(*options_.explain_path, explain::FormatAsPage(report));
  }
  return is_written;
}

void RecordEnding(std::string_view sentence) { trace::Instant("recording", "ending", {{"reason", sentence}}); }

void RecordTimeLimit(const Options& options) {
  const std::string sentence =
      std::format("The run was stopped at its time limit of {:g} ms, with work still to do. --timeout sets the limit.",
                  InMilliseconds(options.TimeLimit().value_or(TimeDelta())));
  RecordEnding(sentence);
  if (!options.timeout && !options.PrintsSteps()) PrintProblem(sentence);
}

}  // namespace bulkhead::browser
