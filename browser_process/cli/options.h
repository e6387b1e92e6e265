#pragma once

#include <expected>
#include <optional>
#include <string>
#include <vector>

#include "base/time.h"
#include "browser_process/cli/exit_status.h"
#include "browser_process/navigation/navigation.h"
#include "browser_process/settings.h"
#include "proto/browser_gpu.pb.h"

namespace bulkhead::browser {

inline constexpr int kDebuggingPipeIn = 3;
inline constexpr int kDebuggingPipeOut = 4;

enum class TableFormat : bool { kText, kJson };
enum class LoadStage : uint8_t { kDomContentLoaded, kLoad, kNetworkIdle };
enum class EventLoopKind : uint8_t { kBrowser, kNode, kNode10 };

// The command line, checked.
struct Options {
  bool WantsResult() const { return dump_dom || dump_layers || screenshot_path || pdf_path || list_processes; }
  bool HasDevTools() const { return debugging_port || debugging_pipe; }
  bool IsRecorded() const { return trace_path || explain_path; }
  bool PrintsSteps() const { return explain_path == ""; }
  // --timeout, or the limit that keeps an endless program from being explained or compared for ever.
  std::optional<TimeDelta> TimeLimit() const;
  // Whether the run ends by itself.
  bool IsOneShot() const;
  // Whether it is for a person, and not for a program.
  bool WantsWindow() const { return !headless && !IsOneShot() && !HasDevTools() && !demo && !pages.empty(); }

  Settings settings;
  std::vector<NavigationRequest> pages;
  std::optional<std::string> profile_folder;
  bool headless = false;
  std::string search_url;
  // A window has other defaults for these.
  bool names_pages = false;
  bool has_window_size = false;
  bool has_scale = false;
  bool dump_dom = false;
  bool dump_layers = false;
  bool full_page = false;
  std::optional<std::string> screenshot_path;
  proto::ImageFormat screenshot_format;
  std::optional<std::string> pdf_path;
  std::optional<std::string> output_folder;  // The two paths then give only their extensions.
  std::optional<LoadStage> wait_until;
  std::optional<std::string> wait_for;
  std::optional<TableFormat> list_processes;
  std::optional<TimeDelta> timeout;
  std::optional<uint16_t> debugging_port;
  bool debugging_pipe = false;
  std::optional<std::string> demo;
  EventLoopKind event_loop = EventLoopKind::kBrowser;
  bool compare_loops = false;
  std::vector<std::string> node_arguments;  // The program's absolute path, and its own arguments.
  std::optional<std::string> trace_path;
  std::optional<std::string> explain_path;   // Empty for text on standard output.
  std::optional<std::string> text_to_print;  // For --help and --version, which do nothing else.
  std::vector<std::string> warnings;
};

// `arguments` are those after the program's name.
std::expected<Options, Refusal> ParseOptions(std::vector<std::string> arguments);

}  // namespace bulkhead::browser
