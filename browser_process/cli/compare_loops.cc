#include "browser_process/cli/compare_loops.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <format>

#include "base/ascii.h"
#include "base/base64.h"
#include "base/files.h"
#include "base/process_handle.h"
#include "base/ui_pump.h"
#include "browser_process/cli/node_run.h"
#include "browser_process/cli/side_by_side.h"
#include "browser_process/tabs/tab.h"
#include "browser_process/terminal.h"

namespace bulkhead::browser {
namespace {

constexpr size_t kMaxComparedProgramSize = size_t{1} << 20;
constexpr size_t kMaxComparedBytes = size_t{256} << 10;

// What one of the three runs prints.
class LoopOutput {
 public:
  explicit LoopOutput(int& unfinished) : unfinished_(unfinished) { ++unfinished; }

  bool IsFinished() const { return is_finished_; }

  void Append(std::string_view text) {
    if (is_finished_) return;
    text_ += text.substr(0, kMaxComparedBytes);
    if (text_.size() >= kMaxComparedBytes) Finish("stopped: it printed more than 256 KiB");
  }

  void Finish(std::string_view note = {}) {
    if (std::exchange(is_finished_, true)) return;
    if (!text_.empty() && !text_.ends_with('\n')) text_ += '\n';
    if (!note.empty()) text_ += std::format("({})\n", note);
    if (--unfinished_ == 0) MessageLoop::Current().Quit();
  }

  // Without an error's place and stack, which each host words in its own way.
  std::vector<std::string> Lines() const {
    std::vector<std::string> lines;
    for (std::string_view line : Split(text_, '\n')) {
      if (line.starts_with("    at ")) continue;
      const size_t error = line.starts_with('/') ? line.find(": Uncaught ") : line.npos;
      lines.emplace_back(error == line.npos ? line : line.substr(error + 2));
    }
    if (!lines.empty() && lines.back().empty()) lines.pop_back();
    return lines;
  }

 private:
  int& unfinished_;
  bool is_finished_ = false;
  std::string text_;
};

class BrowserLoopRun final : private TabObserver {
 public:
  BrowserLoopRun(Browser& browser, const NavigationRequest& program, LoopOutput& output) : output_(output) {
    Tab& tab = browser.OpenTab();
    tab.AddObserver(*this);
    tab.MainFrame().Navigate(program);
  }

 private:
  void OnLoadFinished(const LoadOutcome& outcome) override { output_.Finish(outcome.error); }
  void OnCrashed(const std::string& reason) override { output_.Finish(reason); }
  void OnConsoleMessage(std::string_view text) override { output_.Append(std::string(text) + '\n'); }
  void OnUncaughtError(std::string_view text) override {
    // Its place starts with the whole program, as a URL.
    OnConsoleMessage(text.substr(std::min(text.find("Uncaught "), text.size())));
  }

  LoopOutput& output_;
};

// The process is killed with its handle.
std::optional<ProcessHandle> StartNodeLoopRun(const Options& options, EventLoopKind loop, LoopOutput& output) {
  std::array<int, 2> ends = {-1, -1};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return std::nullopt;
  UniqueFd reading(ends[0]);
  NodeLaunch launch = {.loop = loop, .sandboxed = options.settings.sandboxed, .out = UniqueFd(ends[1])};
  launch.err = launch.out.Duplicate();
  const std::optional<pid_t> pid = SpawnNode(options, launch);
  if (!pid) return std::nullopt;
  UiPump::Current().AddEventSource(std::move(reading), [&output](int fd) {
    std::array<char, 16 * 1024> buffer;
    const ssize_t count = read(fd, buffer.data(), buffer.size());
    count > 0 ? output.Append({buffer.data(), static_cast<size_t>(count)}) : output.Finish();
    if (output.IsFinished()) UiPump::Current().RemoveEventSource(fd);
  });
  return ProcessHandle(*pid, OpenPidFd(*pid));
}

}  // namespace

ExitStatus CompareLoops(const Options& options) {
  const std::string& path = options.node_arguments.front();
  const std::expected<std::string, std::string> source = ReadFile(path);
  if (!source || source->size() > kMaxComparedProgramSize) {
    PrintProblem(path + ": " + source.error_or("--compare-loops takes a program of up to 1 MiB"));
    return ExitStatus::kPageFailed;
  }
  int unfinished = 0;
  std::array outputs = {LoopOutput(unfinished), LoopOutput(unfinished), LoopOutput(unfinished)};
  // No host can be reached, and a data: URL, unlike the program's own, gives no right to other files.
  Settings settings = options.settings;
  settings.host_resolver_rules = "MAP * ~NOTFOUND";
  settings.site_root.clear();
  Browser browser(std::move(settings));
  const Url url = Url::Parse("data:text/javascript;base64," + Base64Encode(*source)).value();
  const BrowserLoopRun in_browser(browser, {.url = url, .is_program = true}, outputs[0]);
  const std::optional<ProcessHandle> node = StartNodeLoopRun(options, EventLoopKind::kNode, outputs[1]);
  const std::optional<ProcessHandle> node10 = StartNodeLoopRun(options, EventLoopKind::kNode10, outputs[2]);
  if (!node || !node10) return ExitStatus::kPageFailed;
  const TimeDelta limit = options.TimeLimit().value();
  MessageLoop::Current().Runner().PostDelayed(limit, [&] {
    for (LoopOutput& output : outputs) output.Finish(std::format("stopped after {:g} ms", InMilliseconds(limit)));
  });
  MessageLoop::Current().Run();
  if (unfinished > 0) return ExitStatus::kPageFailed;  // A signal has quit the loop.
  const std::string table =
      FormatSideBySide({{"browser", outputs[0].Lines()}, {"node", outputs[1].Lines()}, {"node10", outputs[2].Lines()}});
  return PrintLine(table) ? ExitStatus::kDone : ExitStatus::kPageFailed;
}

}  // namespace bulkhead::browser
