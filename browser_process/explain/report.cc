#include "browser_process/explain/report.h"

#include <algorithm>
#include <format>
#include <functional>

#include "base/url/percent_encoding.h"
#include "browser_process/explain/loop_steps.h"
#include "browser_process/explain/report_draft.h"
#include "browser_process/explain/sentences.h"

namespace bulkhead::browser::explain {
namespace {

void AddMessage(const Timeline& timeline, const trace::Event& event, int call, ReportDraft& report) {
  const trace::Event* receipt = timeline.FlowOf(event).end;
  Message message = {.name = std::string(event.name),
                     .from = report.LaneOf(Timeline::ThreadOf(event)),
                     .to = receipt ? report.LaneOf(Timeline::ThreadOf(*receipt)) : kNone,
                     .travel_ms = receipt ? InMilliseconds(receipt->time - event.time) : 0};
  for (const trace::Field& field : event.fields) message.fields.emplace_back(field.key, field.text);
  // Printing a line and sending it to the browser are one step.
  const bool is_of_call = call != kNone && report.steps[call].message == kNone && !report.steps[call].console.empty();
  Step& step = is_of_call ? report.steps[call] : report.AddStep(Step::Kind::kMessage, event);
  step.message = static_cast<int>(report.messages.size());
  report.messages.push_back(std::move(message));
}

void AddNote(const trace::Event& event, ReportDraft& report) {
  std::string sentence = SentenceOfNote(event, report);
  // Such as one for each tile.
  const auto recent =
      report.steps.end() - std::min<ptrdiff_t>(report.NextStep(), event.category == "rendering" ? 2 : 0);
  if (sentence.empty() || std::ranges::contains(recent, report.steps.end(), sentence, &Step::sentence)) return;
  if (event.name == "renderer gone") {
    const auto gone = std::ranges::find(report.processes, static_cast<int>(event.Number("pid")), &ReportProcess::pid);
    if (gone != report.processes.end()) gone->ended = report.NextStep();
  }
  Step& step = report.AddStep(Step::Kind::kNote, event);
  step.name = event.name;
  step.draws_frame = event.name == "composite";
  step.sentence = std::move(sentence);
}

// With only one renderer, its name says nothing.
void ShortenLoopNames(Report& report) {
  const auto process_of = [&](const Loop& loop) { return report.lanes[loop.lane].process; };
  if (std::ranges::adjacent_find(report.loops, std::not_equal_to(), process_of) != report.loops.end()) return;
  for (Loop& loop : report.loops) {
    if (!loop.is_node) loop.name = &loop == report.loops.data() ? "the page" : report.lanes[loop.lane].thread;
  }
}

std::string EndingOf(const Timeline& timeline, const Report& report) {
  if (report.steps.size() >= kMaxSteps - 1) {
    return std::format("The report stops here, at its limit of {} steps. The run had not ended.", kMaxSteps);
  }
  std::string ending = timeline.Truncation().value_or("");
  for (const trace::Event* event : timeline.Events()) {
    if (ending.empty() && event->category == "recording" && event->name == "ending") ending = event->Text("reason");
  }
  if (ending.empty()) ending = "The run has ended, with nothing left to do.";
  const auto error = std::ranges::find(report.steps.rbegin(), report.steps.rend(), Step::Kind::kError, &Step::kind);
  return error == report.steps.rend() ? ending : std::format("{} There was an error: {}", ending, Quote(error->detail));
}

}  // namespace

Report BuildReport(const Timeline& timeline) {
  ReportDraft report(timeline);
  LoopSteps loop_steps(timeline, report);
  for (const trace::Event* event : timeline.Events()) {
    if (report.steps.size() >= kMaxSteps - 1 || (event->category == "recording" && event->name == "closing")) break;
    if (event->category == "ipc" && event->phase == trace::Phase::kInstant) {
      AddMessage(timeline, *event, loop_steps.CallAround(*event), report);
    } else if (event->category != "task" && event->category != "steps" && event->category != "ipc") {
      AddNote(*event, report);
    }
    loop_steps.Add(*event);
  }
  ShortenLoopNames(report);
  WriteSentences(report);
  report.steps.push_back({.kind = Step::Kind::kEnd,
                          .time_ms = report.steps.empty() ? 0 : report.steps.back().time_ms,
                          .sentence = EndingOf(timeline, report)});
  return std::move(static_cast<Report&>(report));
}

std::string ShortNameOf(std::string_view url) {
  if (url.empty()) return "(eval)";
  if (url.starts_with("blob:")) return "(blob)";
  if (!url.starts_with("file:") && !url.starts_with('/') && !url.ends_with(".js")) return std::string(url);
  const std::string_view name = url.substr(url.rfind('/') + 1);
  return name.empty() ? std::string(url) : url.starts_with('/') ? std::string(name) : PercentDecode(name);
}

}  // namespace bulkhead::browser::explain
