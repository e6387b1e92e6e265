// The flags that say what a run writes, and when.

#include <algorithm>
#include <array>
#include <filesystem>
#include <format>

#include "base/ascii.h"
#include "base/files.h"
#include "base/http/mime_sniffing.h"
#include "base/url/percent_encoding.h"
#include "browser_process/cli/option_reader.h"

namespace bulkhead::browser {

Checked OptionReader::ReadResults() {
  options_.dump_dom = Has("dump-dom");
  options_.dump_layers = Has("dump-layers");
  options_.full_page = Has("full-page");
  if (options_.full_page && !Has("screenshot") && !options_.dump_layers)
    return WrongUsage("--full-page needs --screenshot");
  if (Has("user-data-dir") && !Value("user-data-dir").empty()) options_.profile_folder = Value("user-data-dir");
  if (Has("demo")) options_.demo = Value("demo");
  if (Has("list-processes")) {
    const std::string format = Value("list-processes");
    if (format != "table" && format != "json")
      return WrongUsage("--list-processes takes table or json, not '" + format + "'");
    options_.list_processes = format == "json" ? TableFormat::kJson : TableFormat::kText;
  }
  if (options_.demo && (options_.WantsResult() || !options_.pages.empty())) {
    return WrongUsage("--demo takes no pages and writes no other result");
  }
  for (const std::string name : {"dump-dom", "dump-layers", "screenshot", "print-to-pdf"}) {
    if (options_.pages.empty() && Has(name)) return WrongUsage("--" + name + " needs a URL or a file");
  }
  if (options_.pages.empty() && (!Has("no-startup-window") || options_.WantsResult()))
    options_.pages.push_back({.url = Url()});
  options_.settings.keeps_spare = !options_.IsOneShot() || options_.list_processes;
  return {};
}

Checked OptionReader::ReadResultFiles() {
  if (Has("print-to-pdf")) options_.pdf_path = Value("print-to-pdf");
  if (Has("screenshot")) {
    const std::string& path = options_.screenshot_path.emplace(Value("screenshot"));
    const std::string_view type = MimeTypeOfExtension(path);
    if (type == "image/jpeg" || type == "image/webp") {
      options_.screenshot_format.set_type(type == "image/jpeg" ? proto::ImageFormat::JPEG : proto::ImageFormat::WEBP);
    } else if (!type.empty() && type != "image/png") {
      return WrongUsage("--screenshot writes PNG, JPEG or WebP, so '" + path + "' would mislead");
    }
  }
  if (Has("output-dir")) return ReadOutputFolder();
  if (options_.pdf_path && options_.pdf_path == options_.screenshot_path)
    return WrongUsage("--screenshot and --print-to-pdf cannot write the same file");
  for (const std::string name : {"screenshot", "print-to-pdf"}) {
    if (!Has(name)) continue;
    if (options_.pages.size() > 1) {
      return WrongUsage(std::format(
          "--{0} takes one page, unless there is an --output-dir. To name its file, write --{0}=FILE", name));
    }
    if (IsInput(Value(name))) return WrongUsage("--" + name + " would overwrite its own page, " + Value(name));
    if (const auto writable = CheckWritable(Value(name)); !writable)
      return WrongUsage("cannot write " + Value(name) + ": " + writable.error());
  }
  return {};
}

Checked OptionReader::ReadOutputFolder() {
  if (!Has("dump-dom") && !Has("dump-layers") && !Has("screenshot") && !Has("print-to-pdf"))
    return WrongUsage("--output-dir needs a result to write: --dump-dom, --screenshot or --print-to-pdf");
  if (Has("list-processes") || options_.HasDevTools())
    return WrongUsage(
        "--output-dir closes each tab when it is done, so it does not go with --list-processes or DevTools");
  const std::string& folder = options_.output_folder.emplace(Value("output-dir"));
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  const auto writable = error ? std::unexpected(error.message()) : CheckWritable(folder + "/result");
  return writable ? Checked() : WrongUsage("cannot write in " + folder + ": " + writable.error());
}

Checked OptionReader::ReadWaits() {
  for (const std::string name : {"wait-until", "wait-for"}) {
    if (Has(name) && !options_.IsOneShot())
      return WrongUsage("--" + name + " needs a result to wait with, such as --dump-dom");
  }
  if (Has("wait-for")) options_.wait_for = Value("wait-for");
  if (!Has("wait-until")) return {};
  constexpr std::array<std::string_view, 3> kStages = {"domcontentloaded", "load", "networkidle"};
  const auto* stage = std::ranges::find(kStages, ToAsciiLower(Value("wait-until")));
  if (stage == kStages.end())
    return WrongUsage("--wait-until takes domcontentloaded, load or networkidle, not '" + Value("wait-until") + "'");
  options_.wait_until = static_cast<LoadStage>(stage - kStages.begin());
  if (Has("virtual-time-budget"))
    return WrongUsage("--wait-until and --virtual-time-budget each say when a page is done: choose one");
  return {};
}

Checked OptionReader::ReadRecording() {
  if (Has("trace")) options_.trace_path = Value("trace");
  if (Has("explain")) options_.explain_path = Value("explain") == "-" ? "" : Value("explain");
  if (options_.trace_path == "") return WrongUsage("--trace takes the name of a file to write");
  if (options_.trace_path && options_.trace_path == options_.explain_path)
    return WrongUsage("--trace and --explain cannot write the same file");
  for (const std::string& path : {options_.trace_path.value_or(""), options_.explain_path.value_or("")}) {
    if (path.empty()) continue;
    if (const auto writable = CheckWritable(path); !writable)
      return WrongUsage("cannot write " + path + ": " + writable.error());
    // As `--trace program.js` would, which is an easy slip.
    if (IsInput(path) || ToAsciiLower(path).ends_with(".js"))
      return WrongUsage("a recording would overwrite " + path + ": name a file of its own");
  }
  if (options_.IsRecorded() && options_.pages.empty() && !Has("demo") && !options_.HasDevTools() &&
      !Has("list-processes"))
    return WrongUsage(std::string(options_.trace_path ? "--trace=FILE" : "--explain") +
                      " needs a program, a page or --demo");
  return {};
}

bool OptionReader::IsInput(const std::string& path) const {
  return std::ranges::any_of(options_.pages, [&](const NavigationRequest& page) {
    std::error_code error;
    return page.url.Scheme() == "file" && std::filesystem::equivalent(PercentDecode(page.url.Pathname()), path, error);
  });
}

}  // namespace bulkhead::browser
