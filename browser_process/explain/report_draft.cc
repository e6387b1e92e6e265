#include "browser_process/explain/report_draft.h"

#include <algorithm>
#include <charconv>

namespace bulkhead::browser::explain {
namespace {

int TakeInteger(std::string_view& text) {
  int number = 0;
  const char* end = std::from_chars(text.begin(), text.end(), number).ptr;
  text.remove_prefix(std::min<size_t>(end - text.begin() + 1, text.size()));
  return number;
}

}  // namespace

ReportDraft::ReportDraft(const Timeline& timeline) : timeline_(timeline) {
  for (const auto& [pid, name] : timeline.Processes()) processes.push_back({name, pid});
}

Step& ReportDraft::AddStep(Step::Kind kind, const Event& event, int loop) {
  return steps.emplace_back(Step{.kind = kind,
                                 .time_ms = InMilliseconds(event.time - timeline_.Events().front()->time),
                                 .lane = LaneOf(Timeline::ThreadOf(event)),
                                 .loop = loop});
}

void ReportDraft::AddScript(const Event& event) {
  scripts[ScriptOf(event, static_cast<int>(event.Number("script")))] = {
      std::string(event.Text("url")), std::string(event.Text("text")), static_cast<int>(event.Number("line"))};
}

int ReportDraft::LaneOf(Timeline::ThreadKey thread) {
  const auto [entry, is_new] = lane_indices_.try_emplace(thread, lanes.size());
  if (is_new) {
    const auto name = timeline_.ThreadNames().find(thread);
    lanes.push_back(
        {static_cast<int>(std::ranges::find(processes, thread.first, &ReportProcess::pid) - processes.begin()),
         name == timeline_.ThreadNames().end() ? "thread" : name->second});
  }
  return entry->second;
}

int ReportDraft::LoopOf(Timeline::ThreadKey thread) {
  const auto [entry, is_new] = loop_indices_.try_emplace(thread, loops.size());
  if (is_new) {
    const int lane = LaneOf(thread);
    const std::string& process = processes[lanes[lane].process].name;
    loops.push_back(
        {process + (lanes[lane].thread == "main" ? "" : ", " + lanes[lane].thread), lane, process == "Node"});
  }
  return entry->second;
}

int ReportDraft::ScriptOf(const Event& event, int id) {
  const auto [entry, is_new] = script_indices_.try_emplace({Timeline::ThreadOf(event), id}, scripts.size());
  if (is_new) scripts.emplace_back();
  return entry->second;
}

int ReportDraft::StackOf(const Event& event, std::string_view text) {
  if (!text.ends_with('\n')) return kNone;
  const auto [entry, is_new] = stack_indices_.try_emplace({Timeline::ThreadOf(event), text}, stacks.size());
  if (!is_new) return entry->second;
  std::vector<StackFrame>& frames = stacks.emplace_back();
  for (size_t end = 0; (end = text.find('\n')) != std::string_view::npos; text.remove_prefix(end + 1)) {
    std::string_view line = text.substr(0, end);
    frames.push_back({ScriptOf(event, TakeInteger(line)), TakeInteger(line), std::string(line)});
  }
  return entry->second;
}

}  // namespace bulkhead::browser::explain
