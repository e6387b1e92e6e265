// For options.cc and the *_options.cc files alone.
#pragma once

#include <CLI/CLI.hpp>

#include "browser_process/cli/options.h"

namespace bulkhead::browser {

using Checked = std::expected<void, Refusal>;

inline std::unexpected<Refusal> WrongUsage(std::string message) {
  return std::unexpected(Refusal{ExitStatus::kWrongUsage, std::move(message)});
}

std::optional<uint64_t> ParseWholeNumber(std::string_view text, uint64_t max);
// As with Node, what follows the program is the program's, but for the flags that say how to run it.
std::vector<std::string> TakeNodeArguments(std::vector<std::string>& arguments);

// Declares the flags to CLI11, and then checks what it has read, a group at a time.
class OptionReader {
 public:
  OptionReader();
  std::expected<Options, Refusal> Read(std::vector<std::string> arguments);

 private:
  bool Has(const std::string& name) const { return app_.count("--" + name) > 0; }
  std::string Value(const std::string& name) const { return app_.get_option("--" + name)->results().back(); }

  bool IsInput(const std::string& path) const;

  Checked ReadLeftovers();
  Checked ReadResults();
  Checked ReadResultFiles();
  Checked ReadOutputFolder();
  Checked ReadWaits();
  Checked ReadTimes();
  Checked ReadWindow();
  Checked ReadWindowSize();
  Checked ReadGraphics();
  Checked ReadProcessModel();
  Checked ReadNetwork();
  Checked ReadDevTools();
  Checked ReadEventLoop();
  Checked ReadRecording();

  CLI::App app_;
  Options options_;
};

}  // namespace bulkhead::browser
