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
  global_.Client()->AddConsoleMessage(level, std::move(text));
}

void Console::Count(const std::string& label) {
  Print(ConsoleLevel::kInfo, std::format("{}: {}", label, ++counts_[label]));
}

void Console::ResetCount(const std::string& label) {
  if (!counts_.contains(label))
    return Print(ConsoleLevel::kWarning, std::format("Count for '{}' does not exist", label));
  counts_[label] = 0;
}

void Console::StartTimer(const std::string& label) {
  if (timers_.emplace(label, scheduler::EventLoop::Current().Now()).second) return;
  Print(ConsoleLevel::kWarning, std::format("Timer '{}' already exists", label));
}

void Console::LogTimer(const std::string& label, std::string_view extra) {
  const auto found = timers_.find(label);
  if (found == timers_.end()) return Print(ConsoleLevel::kWarning, std::format("Timer '{}' does not exist", label));
  const double elapsed = InMilliseconds(scheduler::EventLoop::Current().Now() - found->second);
  Print(ConsoleLevel::kLog, std::format("{}: {:.3f} ms{}{}", label, elapsed, extra.empty() ? "" : " ", extra));
}

void Console::EndTimer(const std::string& label) {
  LogTimer(label, {});
  timers_.erase(label);
}

}  // namespace bulkhead::web
