#pragma once

#include <map>
#include <optional>
#include <string>

#include "base/time.h"
#include "renderer_process/web/global_client.h"

namespace bulkhead::web {

class GlobalScope;

// The console's state, and its printer. The bindings turn values into text. https://console.spec.whatwg.org/
class Console {
 public:
  explicit Console(GlobalScope& global) : global_(global) {}

  void Print(ConsoleLevel level, std::string text);

  void BeginGroup() { ++group_depth_; }
  void EndGroup() { group_depth_ -= group_depth_ > 0; }
  void EndAllGroups() { group_depth_ = 0; }

  // These give the line to print, if there is one.
  struct Line {
    ConsoleLevel level;
    std::string text;
  };
  std::optional<Line> Count(const std::string& label);
  std::optional<Line> ResetCount(const std::string& label);
  std::optional<Line> StartTimer(const std::string& label);
  std::optional<Line> ReadTimer(const std::string& label);
  std::optional<Line> EndTimer(const std::string& label);

 private:
  GlobalScope& global_;  // Owns this.
  size_t group_depth_ = 0;
  std::map<std::string, uint64_t> counts_;
  std::map<std::string, TimeTicks> timers_;
};

}  // namespace bulkhead::web
