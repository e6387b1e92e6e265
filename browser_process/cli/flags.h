#pragma once

#include <string>
#include <string_view>
#include <vector>

// The one table of flags. The parser, --help, the man page, the shell completions and docs/flags.md all come from it.
namespace bulkhead::browser {

struct Flag {
  // As in "--screenshot[=FILE]".
  std::string Synopsis() const;

  std::string_view name;
  std::string_view value;      // Empty for a switch. Otherwise a placeholder in capitals, or the choices, as in "a|b".
  std::string_view help;       // With code between backticks.
  std::string_view page = {};  // Where in docs/ there is more.
  std::string_view if_bare = {};  // Makes the value optional. It must then follow "=", or it would look like a URL.
};

struct FlagGroup {
  std::string_view title;
  std::vector<Flag> flags;
};

const std::vector<FlagGroup>& AllFlags();

inline constexpr std::string_view kUsage = "bulkhead [flags] [URL or file]...";
inline constexpr std::string_view kSummary =
    "A small multi-process web browser. It opens a tab for each URL or file, and runs a .js file in a blank page.";
inline constexpr std::string_view kExitStatuses = "0 done, 1 a page failed, 2 wrong usage.";

}  // namespace bulkhead::browser
