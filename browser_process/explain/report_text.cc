#include <algorithm>
#include <format>

#include "browser_process/explain/report.h"

namespace bulkhead::browser::explain {

std::string FormatAsText(const Report& report) {
  const size_t digits = std::to_string(report.steps.size()).size();
  std::string text;
  for (size_t index = 0; index < report.steps.size(); ++index) {
    const Step& step = report.steps[index];
    std::string place;
    if (step.loop != kNone && report.loops.size() > 1) place = report.loops[step.loop].name;
    if (step.stack != kNone && step.kind != Step::Kind::kRun && step.kind != Step::Kind::kCallback) {
      const StackFrame& top = report.stacks[step.stack].front();
      if (!place.empty()) place += ", ";
      place += report.scripts.size() > 1 ? std::format("{}:{}", ShortNameOf(report.scripts[top.script].url), top.line)
                                         : std::format("line {}", top.line);
    }
    // What a job does is set in under it.
    const bool is_inside_job = step.loop != kNone && step.kind != Step::Kind::kRun && step.stack != kNone;
    std::string line = std::format("{:>{}}. {}{}{}", index + 1, digits, is_inside_job ? "    " : "",
                                   place.empty() ? "" : '[' + place + "] ", step.sentence);
    std::ranges::replace(line, '\n', ' ');
    text.append(index > 0 ? "\n" : "").append(line);
  }
  return text;
}

}  // namespace bulkhead::browser::explain
