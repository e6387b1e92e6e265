#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/time.h"
#include "renderer_process/web/frame_client.h"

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

  void Count(const std::string& label);
  void ResetCount(const std::string& label);
  void StartTimer(const std::string& label);
  void LogTimer(const std::string& label, std::string_view extra);
  void EndTimer(const std::string& label);

 private:
  GlobalScope& global_;  // Owns this.
  size_t group_depth_ = 0;
  std::map<std::string, uint64_t> counts_;
  std::map<std::string, TimeTicks> timers_;
};

}  // namespace bulkhead::web
