// The flags that say how a program is run.

#include <format>

#include "base/ascii.h"
#include "base/http/mime_sniffing.h"
#include "base/url/percent_encoding.h"
#include "browser_process/cli/option_reader.h"

namespace bulkhead::browser {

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

}  // namespace bulkhead::browser
