#include "renderer_process/app/zygote.h"

#include <link.h>
#include <sys/mman.h>
#include <unicode/timezone.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <ctime>
#include <optional>

#include "base/ascii.h"
#include "base/files.h"
#include "base/sandbox/landlock.h"
#include "base/sandbox/seccomp.h"
#include "ipc/socket_pair.h"
#include "renderer_process/app/renderer.h"
#include "renderer_process/bindings/v8_process.h"

namespace bulkhead::app {
namespace {

// A renderer cannot read /etc/localtime once it is sealed.
void LoadTimeZone() {
  tzset();
  delete icu::TimeZone::createDefault();
}

// Node builds V8 to keep its pages from forked children, which would then crash on first touch.
void LetChildrenInheritAllMemory() {
  const std::string maps = ReadFile("/proc/self/maps").value_or("");
  for (const std::string_view line : Split(maps, '\n')) {
    void* start = nullptr;
    void* end = nullptr;
    if (std::sscanf(std::string(line).c_str(), "%p-%p", &start, &end) != 2 || line.contains('/')) continue;
    madvise(start, static_cast<char*>(end) - static_cast<char*>(start), MADV_DOFORK);
  }
}

// Starting up has read megabytes of symbol tables and code that nobody needs again. Pages that cannot be written are
// only copies of their files, so they are safe to let go, and a renderer maps in those that it uses for itself.
void ReleaseStartUpPages() {
  dl_iterate_phdr(
      [](dl_phdr_info* library, size_t, void*) {
        const auto page_size = static_cast<uintptr_t>(getpagesize());
        for (const ElfW(Phdr) & segment : std::span(library->dlpi_phdr, library->dlpi_phnum)) {
          if (segment.p_type != PT_LOAD || (segment.p_flags & PF_W)) continue;
          const uintptr_t start = (library->dlpi_addr + segment.p_vaddr + page_size - 1) / page_size * page_size;
          const uintptr_t end = (library->dlpi_addr + segment.p_vaddr + segment.p_filesz) / page_size * page_size;
          // NOLINTNEXTLINE(performance-no-int-to-ptr)
          if (start < end) madvise(reinterpret_cast<void*>(start), end - start, MADV_DONTNEED);
        }
        return 0;
      },
      nullptr);
}

void SealZygote() {
  sandbox::RestrictFilesTo({"/proc", "/dev/urandom"});
  sandbox::SeccompFilter(sandbox::Policy::kZygote).Apply();
}

}  // namespace

void RunZygote(ChildStartup startup) {
  UniqueFd& browser_socket = startup.channel;
  bindings::InitializeV8(startup.js_flags);
  LoadTimeZone();
  std::optional<sandbox::SeccompFilter> filter;
  if (startup.sandboxed) filter.emplace(sandbox::Policy::kCompute);
  LetChildrenInheritAllMemory();
  std::signal(SIGCHLD, SIG_IGN);  // The kernel then reaps them. The browser learns of a death from the channel.

  // A process with threads cannot fork safely, so this one has no message loop. An order is one byte with a channel.
  for (int forks = 0;; ++forks) {
    // Not before, since the first page is waiting. Nothing from a page ever reaches the zygote.
    if (forks == 1 && startup.sandboxed) SealZygote();
    if (forks == 1) ReleaseStartUpPages();
    std::array<char, 1> order{};
    ipc::Descriptors channel;
    if (ipc::ReceiveWithDescriptors(browser_socket.Get(), order, channel) <= 0) return;
    if (channel.empty() || fork() != 0) continue;
    browser_socket.Reset();
    RunRenderer(std::move(channel[0]), Hosting::kOwnProcess, [&filter] {
      if (filter) filter->Apply();
    });
    return;
  }
}

}  // namespace bulkhead::app
