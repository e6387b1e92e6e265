#include "browser_process/process_model/process_table.h"

#include <unistd.h>

#include <filesystem>

#include "base/ascii.h"
#include "base/files.h"
#include "browser_process/browser.h"
#include "browser_process/plugins/plugin_host.h"
#include "browser_process/process_model/renderer_host.h"
#include "browser_process/tabs/frame_host.h"

namespace bulkhead::browser {
namespace {

void DescribeRenderer(const RendererHost& renderer, ProcessRow& row) {
  for (const Site& site : renderer.Lock()) row.sites.push_back(site.Serialize());
  for (const FrameHost* frame : renderer.Frames()) row.tabs.push_back(frame->GetUrl().Href());
}

ProcessTable ListProcesses(Browser& browser) {
  ProcessTable table = {{.pid = getpid(), .role = "browser"}};
  const auto add_service = [&table](const ChildSlot& slot, const char* role) {
    if (slot && *slot) table.push_back({.pid = (*slot)->Pid(), .role = role});
  };
  add_service(browser.Network().Process(), "network");
  add_service(browser.Gpu().Process(), "gpu");
  add_service(browser.Launcher().Zygote(), "zygote");
  for (const PluginHost& plugin : browser.Plugins().Hosts()) add_service(plugin.Process(), "plugin");
  for (const auto& [id, entry] : browser.Renderers().All()) {
    const std::optional<ProcessHandle>& process = entry.host->Process();
    const char* role = entry.host->GetSharedWorker() ? "shared-worker" : entry.context ? "renderer" : "spare";
    if (process) table.push_back({.pid = process->Pid(), .role = role});
    DescribeRenderer(*entry.host, process ? table.back() : table.front());
  }
  return table;
}

void MeasureProcess(ProcessRow& row) {
  const std::string folder = "/proc/" + std::to_string(row.pid);
  std::error_code error;
  for (std::filesystem::directory_iterator task(folder + "/task", error), end; task != end; task.increment(error)) {
    if (const auto name = ReadFile(task->path() / "comm")) row.threads.emplace_back(TrimAsciiWhitespace(*name));
  }
  if (clockid_t clock = 0; clock_getcpuclockid(row.pid, &clock) == 0) {
    timespec used = {};
    clock_gettime(clock, &used);
    row.cpu_seconds = static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
  }
  const std::string rollup = ReadFile(folder + "/smaps_rollup").value_or("");
  constexpr std::string_view kLabel = "\nPss:";
  if (const size_t at = rollup.find(kLabel); at != std::string::npos) {
    row.memory_kib = std::strtoll(rollup.c_str() + at + kLabel.size(), nullptr, 10);
  }
}

}  // namespace

void EndChildProcess(Browser& browser, int pid) {
  for (const auto& [id, entry] : browser.Renderers().All()) {
    if (entry.host->Process() && entry.host->Process()->Pid() == pid)
      return browser.Renderers().End(RendererId(id), "its renderer process was ended from the task manager");
  }
  if (pid != getpid() && std::ranges::contains(ListProcesses(browser), pid, &ProcessRow::pid))
    ProcessHandle(pid, OpenPidFd(pid)).Kill();
}

void CollectProcessTable(Browser& browser, std::move_only_function<void(ProcessTable)> callback) {
  Task collect = [&browser, callback = std::move(callback)] mutable {
    browser.Files().Run(
        [table = ListProcesses(browser)] mutable {
          std::ranges::for_each(table, MeasureProcess);
          std::erase_if(table, [](const ProcessRow& row) { return row.threads.empty(); });  // It has died since.
          return std::move(table);
        },
        std::move(callback));
  };
  browser.Renderers().WhenAllStarted(
      [&browser, collect = std::move(collect)] mutable { browser.Launcher().WhenLaunched(std::move(collect)); });
}

}  // namespace bulkhead::browser
