#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

#include "base/ascii.h"
#include "base/files.h"

// What /proc says of a browser that a test has started.
namespace bulkhead::testing {

// A line of a status file, such as "State". Empty if the task has gone.
inline std::string StatusField(const std::filesystem::path& task, std::string_view name) {
  const std::string status = bulkhead::ReadFile(task / "status").value_or("");
  for (const std::string_view line : Split(status, '\n')) {
    if (line.starts_with(std::string(name) + ':'))
      return std::string(TrimAsciiWhitespace(line.substr(name.size() + 1)));
  }
  return "";
}

inline std::filesystem::path ProcFolder(pid_t pid) { return "/proc/" + std::to_string(pid); }

inline bool IsRunning(pid_t pid) {
  const std::string state = StatusField(ProcFolder(pid), "State");
  return !state.empty() && state[0] != 'Z' && state[0] != 'X';
}

// In the order in which they were started. An empty `name` matches all.
inline std::vector<pid_t> ChildrenOf(pid_t parent, std::string_view name = "") {
  std::vector<pid_t> children;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    if (IsAsciiDigit(entry.path().filename().native()[0]) && StatusField(entry, "PPid") == std::to_string(parent) &&
        StatusField(entry, "Name").starts_with(name)) {
      children.push_back(std::stoi(entry.path().filename()));
    }
  }
  return children;
}

inline std::vector<pid_t> DescendantsOf(pid_t root) {
  std::vector<pid_t> all = ChildrenOf(root);
  for (size_t i = 0; i < all.size(); ++i) all.append_range(ChildrenOf(all[i]));
  return all;
}

}  // namespace bulkhead::testing
