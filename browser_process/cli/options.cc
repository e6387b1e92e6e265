#include "browser_process/cli/options.h"

#include <fcntl.h>

#include <charconv>
#include <format>
#include <sstream>

#include "base/ascii.h"
#include "browser_process/cli/chromium_flags.h"
#include "browser_process/cli/flags.h"
#include "browser_process/cli/option_reader.h"
#include "browser_process/cli/url_argument.h"
#include "browser_process/ui/address.h"

namespace bulkhead::browser {
namespace {

constexpr uint64_t kMaxMilliseconds = uint64_t{365} * 24 * 60 * 60 * 1000;

std::string Help() {
  constexpr size_t kIndent = 6;
  constexpr size_t kWidth = 100;
  std::string text = std::format("Usage: {}\n\n{}\n", kUsage, kSummary);
  for (const FlagGroup& group : AllFlags()) {
    text += std::format("\n{}:\n", group.title);
    for (const Flag& flag : group.flags) {
      std::string help(flag.help);
      std::erase(help, '`');
      text += "  " + flag.Synopsis() + '\n';
      std::ostringstream wrapped;
      CLI::detail::streamOutAsParagraph(wrapped, help, kWidth - kIndent, std::string(kIndent, ' '));
      text += wrapped.str() + '\n';
    }
  }
  return std::format("{}\nExit status: {}", text, kExitStatuses);
}

}  // namespace

std::optional<uint64_t> ParseWholeNumber(std::string_view text, uint64_t max) {
  text = TrimAsciiWhitespace(text);
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end() && number <= max ? std::optional(number) : std::nullopt;
}

OptionReader::OptionReader() {
  app_.allow_extras()->set_help_flag();
  for (const FlagGroup& group : AllFlags()) {
    for (const Flag& flag : group.flags) {
      const std::string name = "--" + std::string(flag.name);
      if (!flag.if_bare.empty()) {
        app_.add_flag(std::format("{}{{{}}}", name, flag.if_bare))->take_last();
      } else {
        (flag.value.empty() ? app_.add_flag(name) : app_.add_option(name))->take_last();
      }
    }
  }
}

std::expected<Options, Refusal> OptionReader::Read(std::vector<std::string> arguments) {
  options_.node_arguments = TakeNodeArguments(arguments);
  std::ranges::replace(arguments, std::string("-h"), std::string("--help"));
  // CLI11 would take the argument after "--flag=" for its value.
  for (size_t i = 0; i < arguments.size(); ++i) {
    const CLI::Option* option = arguments[i].ends_with('=')
                                    ? app_.get_option_no_throw(arguments[i].substr(0, arguments[i].size() - 1))
                                    : nullptr;
    if (option && option->get_expected_min() > 0) arguments.insert(arguments.begin() + static_cast<ptrdiff_t>(++i), "");
  }
  try {
    std::ranges::reverse(arguments);
    app_.parse(arguments);
  } catch (const CLI::ParseError& error) {
    return WrongUsage(error.what());
  }
  if (Has("help")) return Options{.text_to_print = Help()};
  if (Has("version")) return Options{.text_to_print = "Bulkhead " BULKHEAD_VERSION};
  for (const auto step : {&OptionReader::ReadTimes, &OptionReader::ReadWindowSize, &OptionReader::ReadGraphics,
                          &OptionReader::ReadProcessModel, &OptionReader::ReadNetwork, &OptionReader::ReadDevTools,
                          &OptionReader::ReadLeftovers, &OptionReader::ReadWindow, &OptionReader::ReadEventLoop,
                          &OptionReader::ReadRecording, &OptionReader::ReadResultFiles, &OptionReader::ReadResults,
                          &OptionReader::ReadWaits}) {
    if (const Checked checked = (this->*step)(); !checked) return std::unexpected(checked.error());
  }
  return std::move(options_);
}

// What CLI11 did not know: pages, and other flags.
Checked OptionReader::ReadLeftovers() {
  std::vector<std::string> names;
  for (const CLI::Option* option : app_.get_options()) names.push_back(option->get_lnames().front());
  bool after_flags = false;
  for (const std::string& argument : app_.remaining()) {
    if (after_flags || !argument.starts_with('-')) {
      std::expected<NavigationRequest, Refusal> page = InterpretUrlArgument(argument);
      if (!page) return std::unexpected(page.error());
      options_.pages.push_back(std::move(*page));
      continue;
    }
    std::string_view rest = argument;
    const std::string flag(TakeUntil(rest, "="));
    const std::string_view name = Trim(flag, "-");
    after_flags = argument == "--";
    // Playwright's way to ask for a mouse.
    if (name == "blink-settings" && rest.contains("primaryHoverType=2")) options_.settings.has_mouse = true;
    if (!after_flags && !IsIgnoredChromiumFlag(name)) {
      options_.warnings.push_back("ignoring the unknown flag " + flag + "; the nearest is --" +
                                  NearestName(name, names));
    }
  }
  return {};
}

Checked OptionReader::ReadTimes() {
  for (const std::string name : {"timeout", "virtual-time-budget"}) {
    if (!Has(name)) continue;
    const std::optional<uint64_t> time = ParseWholeNumber(Value(name), kMaxMilliseconds);
    if (!time) return WrongUsage("--" + name + " takes whole milliseconds, up to a year, not '" + Value(name) + "'");
    if (name == "timeout") {
      options_.timeout = std::chrono::milliseconds(*time);
    } else {
      options_.settings.virtual_time_budget_ms = time;
    }
  }
  return {};
}

Checked OptionReader::ReadWindow() {
  options_.headless = Has("headless");
  options_.settings.keeps_history = Has("keep-history");
  options_.names_pages = !options_.pages.empty();
  options_.has_window_size = Has("window-size");
  options_.has_scale = Has("force-device-scale-factor");
  options_.search_url = Has("search-url") ? Value("search-url") : std::string(kDefaultSearchUrl);
  if (Has("search-url") && !UrlOfSearch(options_.search_url, ""))
    return WrongUsage("--search-url takes an http or https URL with %s for the words, not '" + options_.search_url +
                      "'");
  return {};
}

Checked OptionReader::ReadDevTools() {
  if (Has("remote-debugging-port")) {
    options_.debugging_port = ParseWholeNumber(Value("remote-debugging-port"), UINT16_MAX);
    if (!options_.debugging_port) return WrongUsage("--remote-debugging-port takes a number from 0 to 65535");
  }
  options_.debugging_pipe = Has("remote-debugging-pipe");
  if (options_.debugging_pipe && (fcntl(kDebuggingPipeIn, F_GETFD) < 0 || fcntl(kDebuggingPipeOut, F_GETFD) < 0)) {
    return WrongUsage("--remote-debugging-pipe needs descriptors 3 and 4 to be open");
  }
  return {};
}

std::optional<TimeDelta> Options::TimeLimit() const {
  if (timeout || HasDevTools() || !(explain_path || compare_loops)) return timeout;
  return std::chrono::seconds(10);
}

bool Options::IsOneShot() const {
  if (IsRecorded() && !HasDevTools()) return true;
  return WantsResult() || std::ranges::any_of(pages, &NavigationRequest::is_program);
}

std::expected<Options, Refusal> ParseOptions(std::vector<std::string> arguments) {
  return OptionReader().Read(std::move(arguments));
}

}  // namespace bulkhead::browser
