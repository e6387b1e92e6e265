#include "browser_process/cli/options.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <charconv>
#include <filesystem>
#include <format>

#include "base/ascii.h"
#include "base/files.h"
#include "base/http/headers.h"
#include "base/http/host_resolver_rules.h"
#include "base/http/mime_sniffing.h"
#include "base/http/mime_type.h"
#include "base/http/proxy_rules.h"
#include "base/unicode.h"
#include "base/url/percent_encoding.h"
#include "browser_process/cli/chromium_flags.h"
#include "browser_process/cli/option_reader.h"
#include "browser_process/cli/url_argument.h"
#include "browser_process/ui/address.h"

namespace bulkhead::browser {
namespace {

constexpr uint64_t kMaxMilliseconds = uint64_t{365} * 24 * 60 * 60 * 1000;

// As with Node, what follows the program is the program's, but for the flags that say how to run it.
std::vector<std::string> TakeNodeArguments(std::vector<std::string>& arguments) {
  const auto is_node = [](const std::string& flag, const std::string& next) {
    return flag.starts_with("--event-loop=node") || (flag == "--event-loop" && next.starts_with("node"));
  };
  bool runs_node = false;
  for (size_t i = 0; i < arguments.size(); ++i)
    runs_node |= is_node(arguments[i], arguments[(i + 1) % arguments.size()]);
  if (!runs_node) return {};
  std::vector<std::string> ours;
  std::vector<std::string> theirs;
  bool has_program = false;
  bool after_flags = false;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const std::string name = arguments[i].substr(0, arguments[i].find('='));
    const bool takes_value = name == "--event-loop" || name == "--trace" || name == "--timeout" || name == "--js-flags";
    if (has_program && !after_flags && name == "--") {
      after_flags = true;
    } else if (has_program && (after_flags || !(takes_value || name == "--explain"))) {
      theirs.push_back(arguments[i]);
    } else {
      has_program |= !name.starts_with('-');
      ours.push_back(arguments[i]);
      if (takes_value && name == arguments[i] && i + 1 < arguments.size()) ours.push_back(arguments[++i]);
    }
  }
  arguments = std::move(ours);
  return theirs;
}

}  // namespace

std::optional<uint64_t> ParseWholeNumber(std::string_view text, uint64_t max) {
  text = TrimAsciiWhitespace(text);
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end() && number <= max ? std::optional(number) : std::nullopt;
}

OptionReader::OptionReader() {
  app_.allow_extras()->usage("Usage: bulkhead [flags] [URL or file]...");
  app_.footer("Exit status: 0 done, 1 a page failed, 2 wrong usage.");
  app_.get_formatter()->enable_default_flag_values(false);
  AddSwitch("version", "Print the version and exit");
  app_.option_defaults()->group("The window (there is none with a result, a program, a demo or DevTools)");
  AddSwitch("headless", "Open no window");
  AddValue("search-url", "URL", "Where the address bar searches, with %s for the words");
  AddSwitch("keep-history", "Save the history in --user-data-dir even with no window");
  app_.option_defaults()->group("Results (the run ends when they are written)");
  AddSwitch("dump-dom", "Print each page's HTML once it has loaded");
  AddSwitch("screenshot{screenshot.png}",
            "Write a picture of the page, to screenshot.png or --screenshot=FILE.png, .jpg or .webp");
  AddSwitch("print-to-pdf{output.pdf}", "Write a PDF of the page, to output.pdf or --print-to-pdf=FILE");
  AddValue("output-dir", "DIR", "Write each page's results to files of its own there");
  AddSwitch("full-page", "With --screenshot, take the whole page and not only the viewport");
  AddSwitch("dump-layers", "Print each page's compositing layers, with their reasons and memory");
  AddSwitch("list-processes{table}", "Print the processes once the tabs have loaded; also --list-processes=json");
  AddSwitch("demo{list}", "Run a demonstration: --demo=crash");
  app_.option_defaults()->group("Watching it work");
  AddSwitch("explain{-}", "Print each step of the run; --explain=FILE.html writes a page to step through");
  AddValue("trace", "FILE", "Write a trace of all processes, which Perfetto opens");
  AddValue("event-loop", "KIND",
           "Run a program under node or node10 instead of browser. Like Node, those trust the program: no sandbox");
  AddSwitch("compare-loops", "Run a program under all three loops, sandboxed, and print the outputs side by side");
  AddValue("shuffle-tasks", "SEED", "Choose among task queues at random, as the standard allows");
  app_.option_defaults()->group("Pages");
  AddValue("window-size", "W,H", "The viewport in pixels (800,600, or 1200,760 in a window)");
  AddValue("timeout", "MS", "Stop loading then, and write what there is. Without it, a load fails after 30 s");
  AddValue("wait-until", "EVENT", "Take the results at domcontentloaded, load (the default) or networkidle");
  AddValue("wait-for", "SELECTOR", "And then not before an element matches this");
  AddValue("virtual-time-budget", "MS", "Fast-forward the page's timers by so much, then write the results");
  AddValue("default-encoding", "LABEL", "The encoding of pages that declare none, such as utf-8 or shift_jis");
  AddValue("user-agent", "TEXT", "The User-Agent header and navigator.userAgent");
  AddValue("host-resolver-rules", "RULES", "As in \"MAP *.test 127.0.0.1, EXCLUDE localhost\"");
  AddValue("proxy-server", "PROXY", "As in \"host:8080\", \"socks5://host:1080\" or \"http=one:80;https=other:80\"");
  AddValue("proxy-bypass-list", "HOSTS", "Reach these directly, as in \"*.test;example.com:81\"");
  AddSwitch("no-proxy-server", "Use no proxy, whatever the environment says");
  AddSwitch("ignore-certificate-errors", "Accept any TLS certificate");
  AddValue("unsafe-sites", "FILE", "Show a warning in place of the hosts and URLs that it lists");
  AddValue("user-data-dir", "DIR", "Keep the profile there. Without it, only a window keeps one");
  AddValue("site-root", "DIR", "Serve DIR/<host>/ as http://<host>/");
  AddValue("register-plugin", "TYPE=PROGRAM", "Show responses of a MIME type with a plugin of your own");
  app_.option_defaults()->group("Processes (by default, one for each site in each tab)");
  AddSwitch("site-per-process", "The default");
  AddSwitch("process-per-site", "Share one renderer among all tabs of a site");
  AddSwitch("process-per-tab", "Keep each tab in one renderer, whatever its sites");
  AddSwitch("single-process", "Run everything on threads of one process, with no sandbox");
  AddValue("renderer-process-limit", "N", "From so many renderers on, let the tabs of a site share one");
  AddSwitch("network-service-in-process", "Run the network service on a thread of the browser, outside the sandbox");
  AddValue("js-flags", "FLAGS", "Flags for V8, such as --max-old-space-size=128");
  AddSwitch("no-sandbox", "Permit a start where the kernel has no seccomp. Elsewhere the sandbox stays on");
  AddSwitch("dangerously-disable-sandbox", "Turn the sandbox off, for debuggers");
  app_.option_defaults()->group("Graphics (by default, GL where there is a graphics card)");
  AddValue("force-device-scale-factor", "N", "Draw N pixels for each CSS pixel (1)");
  AddSwitch("hide-scrollbars", "Draw no scroll bars, and keep no room for them");
  AddValue("use-gl", "KIND", "egl composites with OpenGL ES, even if its driver runs on the CPU");
  AddSwitch("disable-gpu", "Composite in software");
  AddSwitch("show-composited-layer-borders", "Outline layers in orange, and tiles in blue");
  app_.option_defaults()->group("DevTools protocol");
  AddValue("remote-debugging-port", "PORT", "Listen on this loopback port; 0 picks a free one");
  AddSwitch("remote-debugging-pipe", "Read commands from descriptor 3, and write to descriptor 4");
  AddSwitch("no-startup-window", "Open no blank tab when no page is given");
  app_.option_defaults()->group("Accepted from Chromium's command lines");
  AddSwitch("no-pdf-header-footer", "A PDF has none in any case");
}

std::expected<Options, Refusal> OptionReader::Read(std::vector<std::string> arguments) {
  options_.node_arguments = TakeNodeArguments(arguments);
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
  } catch (const CLI::CallForHelp&) {
    return Options{.text_to_print = std::string(TrimAsciiWhitespace(app_.help()))};
  } catch (const CLI::ParseError& error) {
    return WrongUsage(error.what());
  }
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

Checked OptionReader::ReadWindowSize() {
  if (!Has("window-size")) return {};
  const std::string text = Value("window-size");
  const size_t separator = text.find_first_of(",x");
  const uint64_t width = ParseWholeNumber(text.substr(0, separator), kMaxViewportSide).value_or(0);
  const uint64_t height = ParseWholeNumber(text.substr(separator + 1), kMaxViewportSide).value_or(0);
  if (separator == std::string::npos || width == 0 || height == 0) {
    return WrongUsage("--window-size takes WIDTH,HEIGHT, each from 1 to 16384, not '" + text + "'");
  }
  options_.settings.viewport = {static_cast<int>(width), static_cast<int>(height)};
  return {};
}

Checked OptionReader::ReadGraphics() {
  Settings& settings = options_.settings;
  settings.shows_layer_borders = Has("show-composited-layer-borders");
  settings.hides_scrollbars = Has("hide-scrollbars") || Has("full-page");
  if (Has("use-gl")) {
    // The others are those of Chromium's that ask for no graphics card.
    const std::string kind = Value("use-gl");
    if (kind == "egl") settings.gpu_backend = GpuBackend::kGl;
    if (kind == "disabled" || kind == "swiftshader") settings.gpu_backend = GpuBackend::kSoftware;
    if (settings.gpu_backend == GpuBackend::kGlIfThereIsADevice && kind != "angle" && kind != "desktop")
      return WrongUsage("--use-gl takes egl, not '" + kind + "'");
  }
  if (Has("disable-gpu")) settings.gpu_backend = GpuBackend::kSoftware;
  if (!Has("force-device-scale-factor")) return {};
  const std::string text = Value("force-device-scale-factor");
  const std::string_view number = TrimAsciiWhitespace(text);
  const auto [end, error] = std::from_chars(number.begin(), number.end(), settings.device_scale_factor);
  if (error != std::errc() || end != number.end() || !IsDeviceScale(settings.device_scale_factor))
    return WrongUsage("--force-device-scale-factor takes a number from 0.1 to 10, not '" + text + "'");
  return {};
}

Checked OptionReader::ReadProcessModel() {
  std::string chosen;
  for (const auto& [name, model] :
       {std::pair("site-per-process", ProcessModel::kPerSiteInstance),
        std::pair("process-per-site", ProcessModel::kPerSite), std::pair("process-per-tab", ProcessModel::kPerTab),
        std::pair("single-process", ProcessModel::kSingleProcess)}) {
    if (!Has(name)) continue;
    if (!chosen.empty()) return WrongUsage("--" + chosen + " and --" + name + " are two process models: choose one");
    chosen = name;
    options_.settings.process_model = model;
  }
  if (Has("renderer-process-limit")) {
    options_.settings.renderer_limit = ParseWholeNumber(Value("renderer-process-limit"), UINT32_MAX);
    if (!options_.settings.renderer_limit.value_or(0))
      return WrongUsage("--renderer-process-limit takes a whole number above 0");
  }
  options_.settings.network_in_process = Has("network-service-in-process");
  if (Has("js-flags")) options_.settings.js_flags = Value("js-flags");
  options_.settings.sandboxed = !Has("dangerously-disable-sandbox") && !Has("single-process");
  if (options_.settings.sandboxed && prctl(PR_GET_SECCOMP) < 0) {
    if (!Has("no-sandbox")) return WrongUsage("this kernel has no seccomp; --no-sandbox permits a start without it");
    options_.settings.sandboxed = false;
  }
  return {};
}

Checked OptionReader::ReadNetwork() {
  Settings& settings = options_.settings;
  settings.user_agent =
      Has("user-agent")
          ? std::string(Trim(Value("user-agent"), " \t"))
          : "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Bulkhead/" BULKHEAD_VERSION;
  if (!IsHeaderValue(settings.user_agent)) return WrongUsage("--user-agent cannot hold a line break");
  if (Has("default-encoding")) {
    settings.default_encoding = Value("default-encoding");
    const std::optional<Encoding> encoding = Encoding::ForLabel(settings.default_encoding);
    // A page without a byte order mark is read as ASCII until its <meta> has been looked for.
    if (!encoding || encoding->IsUtf16() || encoding->Name() == "replacement") {
      return WrongUsage("--default-encoding takes a label such as utf-8, windows-1251 or shift_jis, not '" +
                        settings.default_encoding + "'");
    }
  }
  if (Has("host-resolver-rules")) {
    settings.host_resolver_rules = Value("host-resolver-rules");
    const auto rules = HostResolverRules::Parse(settings.host_resolver_rules);
    if (!rules) return WrongUsage("--host-resolver-rules: " + rules.error());
  }
  settings.ignores_certificate_errors = Has("ignore-certificate-errors");
  if (Has("no-proxy-server")) {
    settings.proxy_server = "direct://";
  } else if (Has("proxy-server")) {
    settings.proxy_server = Value("proxy-server");
    if (Has("proxy-bypass-list")) settings.proxy_bypass_list = Value("proxy-bypass-list");
    const auto rules = ProxyRules::Parse(settings.proxy_server, settings.proxy_bypass_list);
    if (!rules) return WrongUsage("--proxy-server: " + rules.error());
  }
  if (Has("unsafe-sites")) {
    constexpr size_t kMaxListSize = 15 << 20;  // It goes to the network service in one message.
    auto list = ReadFile(Value("unsafe-sites"));
    if (!list) return WrongUsage("--unsafe-sites: " + list.error());
    if (list->size() > kMaxListSize) return WrongUsage("--unsafe-sites: the list is over 15 MiB");
    settings.unsafe_sites = Utf16ToUtf8(Encoding::Utf8().Decode(*list));
  }
  if (Has("register-plugin")) {
    const std::string value = Value("register-plugin");
    const size_t equals = value.find('=');
    const std::optional<MimeType> type = MimeType::Parse(value.substr(0, equals));
    if (!type || equals == std::string::npos || access(value.c_str() + equals + 1, X_OK) != 0) {
      return WrongUsage("--register-plugin: '" + value + "' is not a MIME type, '=' and a program");
    }
    settings.plugins[type->Essence()] = value.substr(equals + 1);
  }
  if (Has("site-root")) {
    std::error_code error;
    settings.site_root = std::filesystem::canonical(Value("site-root"), error);
    if (!std::filesystem::is_directory(settings.site_root, error)) {
      return WrongUsage("--site-root: '" + Value("site-root") + "' is not a folder");
    }
  }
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

Checked OptionReader::ReadEventLoop() {
  if (Has("shuffle-tasks")) {
    options_.settings.shuffle_seed = ParseWholeNumber(Value("shuffle-tasks"), UINT64_MAX);
    if (!options_.settings.shuffle_seed)
      return WrongUsage("--shuffle-tasks takes a whole number as its seed, not '" + Value("shuffle-tasks") + "'");
  }
  const std::string kind = Has("event-loop") ? Value("event-loop") : "browser";
  if (kind != "browser" && kind != "node" && kind != "node10")
    return WrongUsage("--event-loop takes browser, node or node10, not '" + kind + "'");
  if (kind != "browser") options_.event_loop = kind == "node" ? EventLoopKind::kNode : EventLoopKind::kNode10;
  options_.compare_loops = Has("compare-loops");
  if (kind == "browser" && !options_.compare_loops) return {};

  const std::string flag = options_.compare_loops ? "--compare-loops" : "--event-loop=" + kind;
  std::vector<std::string> others = {"dump-dom",
                                     "dump-layers",
                                     "screenshot",
                                     "list-processes",
                                     "demo",
                                     "remote-debugging-port",
                                     "remote-debugging-pipe",
                                     "virtual-time-budget",
                                     "print-to-pdf",
                                     "output-dir",
                                     "wait-until",
                                     "wait-for"};
  if (options_.compare_loops) others.insert(others.end(), {"event-loop", "explain", "trace", "single-process"});
  if (!options_.compare_loops) others.emplace_back("shuffle-tasks");
  for (const std::string& other : others) {
    if (Has(other)) return WrongUsage(std::format("{} does not go with --{}", flag, other));
  }
  if (options_.pages.size() != 1 || options_.pages.front().url.Scheme() != "file")
    return WrongUsage(flag + " takes one program, which is a local file");
  NavigationRequest& program = options_.pages.front();
  const std::string path = PercentDecode(program.url.Pathname());
  if (ToAsciiLower(path).ends_with(".mjs") || MimeTypeOfExtension(path) == "text/html")
    return WrongUsage(flag + " runs a CommonJS program, which " + path + " is not");
  program.is_program = true;
  options_.node_arguments.insert(options_.node_arguments.begin(), path);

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
