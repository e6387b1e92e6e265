#include "renderer_process/web/console.h"

#include <format>
#include <utility>

#include "base/ascii.h"
#include "renderer_process/web/global_scope.h"

namespace bulkhead::web {

void Console::Print(ConsoleLevel level, std::string text) {
  if (global_.IsDetached()) return;
  if (group_depth_ > 0) {
    std::string indented;
    for (const std::string_view line : Split(text, '\n')) indented.append(2 * group_depth_, ' ').append(line) += '\n';
    indented.pop_back();
    text = std::move(indented);
  }
  if (trace::IsRecordingSteps()) trace::Instant("steps", "console", {{"text", text}});
  global_.Client()->AddConsoleMessage(level, std::move(text));
}

std::optional<Console::Line> Console::Count(const std::string& label) {
  return Line{ConsoleLevel::kInfo, std::format("{}: {}", label, ++counts_[label])};
}

std::optional<Console::Line> Console::ResetCount(const std::string& label) {
  if (!counts_.contains(label))
    return Line{ConsoleLevel::kWarning, std::format("Count for '{}' does not exist", label)};
  counts_[label] = 0;
  return std::nullopt;
}

std::optional<Console::Line> Console::StartTimer(const std::string& label) {
  if (timers_.emplace(label, scheduler::EventLoop::Current().Now()).second) return std::nullopt;
  return Line{ConsoleLevel::kWarning, std::format("Timer '{}' already exists", label)};
}

std::optional<Console::Line> Console::ReadTimer(const std::string& label) {
  const auto found = timers_.find(label);
  if (found == timers_.end()) return Line{ConsoleLevel::kWarning, std::format("Timer '{}' does not exist", label)};
  const double elapsed = InMilliseconds(scheduler::EventLoop::Current().Now() - found->second);
  return Line{ConsoleLevel::kLog, std::format("{}: {:.3f} ms", label, elapsed)};
}

std::optional<Console::Line> Console::EndTimer(const std::string& label) {
  std::optional<Line> line = ReadTimer(label);
  timers_.erase(label);
  return line;
}

}  // namespace bulkhead::web
