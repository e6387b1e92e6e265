#pragma once

#include <expected>
#include <optional>
#include <string>
#include <vector>

#include "base/time.h"
#include "browser_process/cli/exit_status.h"
#include "browser_process/navigation/navigation.h"
#include "browser_process/settings.h"

namespace bulkhead::browser {

inline constexpr int kDebuggingPipeIn = 3;
inline constexpr int kDebuggingPipeOut = 4;

enum class TableFormat : bool { kText, kJson };

// The command line, checked.
struct Options {
  bool WantsResult() const { return dump_dom || screenshot_path || list_processes; }
  bool HasDevTools() const { return debugging_port || debugging_pipe; }
  // Whether the run ends by itself.
  bool IsOneShot() const;

  Settings settings;
  std::vector<NavigationRequest> pages;
  std::optional<std::string> profile_folder;
  bool dump_dom = false;
  std::optional<std::string> screenshot_path;
  std::optional<TableFormat> list_processes;
  std::optional<TimeDelta> timeout;
  std::optional<uint16_t> debugging_port;
  bool debugging_pipe = false;
  std::optional<std::string> demo;
  std::optional<std::string> text_to_print;  // For --help and --version, which do nothing else.
  std::vector<std::string> warnings;
};

// `arguments` are those after the program's name.
std::expected<Options, Refusal> ParseOptions(std::vector<std::string> arguments);

}  // namespace bulkhead::browser
