// For options.cc and result_options.cc alone.
#pragma once

#include <CLI/CLI.hpp>

#include "browser_process/cli/options.h"

namespace bulkhead::browser {

using Checked = std::expected<void, Refusal>;

inline std::unexpected<Refusal> WrongUsage(std::string message) {
  return std::unexpected(Refusal{ExitStatus::kWrongUsage, std::move(message)});
}

std::optional<uint64_t> ParseWholeNumber(std::string_view text, uint64_t max);

// Declares the flags to CLI11, and then checks what it has read, a group at a time.
class OptionReader {
 public:
  OptionReader();
  std::expected<Options, Refusal> Read(std::vector<std::string> arguments);

 private:
  // A value that may be left out must follow "=", or it could not be told from a URL.
  void AddSwitch(const std::string& name, const std::string& help) { app_.add_flag("--" + name, help)->take_last(); }
  void AddValue(const std::string& name, const std::string& type, const std::string& help) {
    app_.add_option("--" + name, help)->type_name(type)->take_last();
  }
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

  CLI::App app_{
      "A small multi-process web browser. It opens a tab for each URL or file, and runs a .js file in a blank "
      "page.",
      "bulkhead"};
  Options options_;
};

}  // namespace bulkhead::browser
