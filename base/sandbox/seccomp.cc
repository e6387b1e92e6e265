#include "base/sandbox/seccomp.h"

#include <fcntl.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <initializer_list>

#include "base/check.h"

namespace bulkhead::sandbox {
namespace {

class Rules {
 public:
  Rules() {
    CHECK(seccomp_attr_set(context_, SCMP_FLTATR_CTL_OPTIMIZE, 2) == 0);  // A binary search, not a list.
    // By default a call of another architecture ends only its thread, and the rest may then wait for that for ever.
    CHECK(seccomp_attr_set(context_, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS) == 0);
  }
  ~Rules() { seccomp_release(context_); }
  Rules(const Rules&) = delete;
  Rules& operator=(const Rules&) = delete;

  void Add(uint32_t action, int call, std::initializer_list<scmp_arg_cmp> conditions = {}) {
    CHECK(seccomp_rule_add_array(context_, action, call, conditions.size(), conditions.begin()) == 0);
  }
  void Allow(std::initializer_list<int> calls) {
    for (const int call : calls) Add(SCMP_ACT_ALLOW, call);
  }
  // Only when the argument at `index`, masked, has one of `values`.
  void AllowWith(int call, unsigned index, std::initializer_list<uint64_t> values, uint64_t mask = UINT32_MAX) {
    for (const uint64_t value : values) Add(SCMP_ACT_ALLOW, call, {{index, SCMP_CMP_MASKED_EQ, mask, value}});
  }

  std::vector<sock_filter> Compile() {
    // The buffer must be of the exact size: libseccomp fills all of it, whatever the program's length.
    size_t size = 0;
    CHECK(seccomp_precompute(context_) == 0 && seccomp_export_bpf_mem(context_, nullptr, &size) == 0);
    std::vector<sock_filter> program(size / sizeof(sock_filter));
    CHECK(seccomp_export_bpf_mem(context_, program.data(), &size) == 0);
    return program;
  }

 private:
  scmp_filter_ctx context_ = seccomp_init(SCMP_ACT_ERRNO(EPERM));
};

void AllowComputing(Rules& rules) {
  // Memory.
  rules.Allow({SCMP_SYS(brk), SCMP_SYS(mmap), SCMP_SYS(munmap), SCMP_SYS(mremap), SCMP_SYS(mprotect),
               SCMP_SYS(pkey_mprotect), SCMP_SYS(memfd_create), SCMP_SYS(ftruncate)});
  rules.AllowWith(SCMP_SYS(madvise), 2,
                  {MADV_NORMAL, MADV_WILLNEED, MADV_DONTNEED, MADV_FREE, MADV_REMOVE, MADV_DONTFORK, MADV_HUGEPAGE});
  // Threads, but no new process. clone3() keeps its flags where a filter cannot see, so glibc must fall back.
  rules.Allow({SCMP_SYS(futex), SCMP_SYS(exit), SCMP_SYS(exit_group), SCMP_SYS(set_robust_list), SCMP_SYS(rseq),
               SCMP_SYS(sched_yield), SCMP_SYS(getpid), SCMP_SYS(gettid), SCMP_SYS(rt_sigaction),
               SCMP_SYS(rt_sigprocmask), SCMP_SYS(rt_sigreturn), SCMP_SYS(sigaltstack), SCMP_SYS(restart_syscall),
               SCMP_SYS(sched_getaffinity)});
  // V8's mutexes read a thread's priority when they are contended, and print a complaint if they cannot.
  rules.Allow({SCMP_SYS(sched_getparam), SCMP_SYS(sched_getscheduler)});
  constexpr uint64_t kNamespaces = CLONE_NEWCGROUP | CLONE_NEWIPC | CLONE_NEWNET | CLONE_NEWNS | CLONE_NEWUTS;
  rules.AllowWith(SCMP_SYS(clone), 0, {CLONE_THREAD}, CLONE_THREAD | kNamespaces);
  // Only this error makes a library try the older call.
  for (const int call : {SCMP_SYS(clone3), SCMP_SYS(faccessat2), SCMP_SYS(epoll_pwait2)})
    rules.Add(SCMP_ACT_ERRNO(ENOSYS), call);
  rules.AllowWith(SCMP_SYS(prctl), 0, {PR_SET_NAME, PR_GET_NAME, PR_SET_DUMPABLE});
  // Time and randomness.
  rules.Allow({SCMP_SYS(clock_gettime), SCMP_SYS(clock_getres), SCMP_SYS(gettimeofday), SCMP_SYS(time),
               SCMP_SYS(nanosleep), SCMP_SYS(clock_nanosleep), SCMP_SYS(getrandom), SCMP_SYS(getrusage)});
  // Descriptors that it already has, and waiting for them.
  rules.Allow({SCMP_SYS(read), SCMP_SYS(pread64), SCMP_SYS(write), SCMP_SYS(writev), SCMP_SYS(lseek), SCMP_SYS(fstat),
               SCMP_SYS(close), SCMP_SYS(sendmsg), SCMP_SYS(recvmsg), SCMP_SYS(shutdown), SCMP_SYS(poll),
               SCMP_SYS(ppoll), SCMP_SYS(epoll_create1), SCMP_SYS(epoll_ctl), SCMP_SYS(epoll_wait),
               SCMP_SYS(epoll_pwait), SCMP_SYS(eventfd2), SCMP_SYS(timerfd_create), SCMP_SYS(timerfd_settime)});
  rules.AllowWith(SCMP_SYS(fcntl), 1, {F_GETFD, F_SETFD, F_GETFL, F_DUPFD_CLOEXEC, F_ADD_SEALS, F_GET_SEALS});
  rules.Add(SCMP_ACT_ALLOW, SCMP_SYS(fcntl), {{1, SCMP_CMP_EQ, F_SETFL, 0}, {2, SCMP_CMP_MASKED_EQ, O_ASYNC, 0}});
  rules.AllowWith(SCMP_SYS(ioctl), 1, {FIONBIO, FIONREAD});
  // For message ports between processes. Unlike a datagram socket, one of such a pair can reach only the other.
  rules.Add(SCMP_ACT_ALLOW, SCMP_SYS(socketpair),
            {{0, SCMP_CMP_EQ, AF_UNIX, 0}, {1, SCMP_CMP_EQ, SOCK_STREAM | SOCK_CLOEXEC, 0}});
}

void AllowGraphics(Rules& rules) {
  // A request's second byte says whose it is: DRM's, NVIDIA's, a DMA buffer's or a fence's. A terminal's are left out.
  rules.AllowWith(SCMP_SYS(ioctl), 1, {'d' << 8, 'F' << 8, 'b' << 8, '>' << 8}, 0xff00);
  rules.Allow({SCMP_SYS(dup), SCMP_SYS(sysinfo), SCMP_SYS(getuid), SCMP_SYS(geteuid)});
}

// A new isolate reads /proc/self/maps, for the size of the stack, and /dev/urandom.
void AllowForkingRenderers(Rules& rules) {
  rules.AllowWith(SCMP_SYS(clone), 0, {CLONE_CHILD_CLEARTID | CLONE_CHILD_SETTID | SIGCHLD});
  rules.AllowWith(SCMP_SYS(openat), 2, {O_RDONLY}, O_ACCMODE | O_CREAT | O_TRUNC);
  rules.AllowWith(SCMP_SYS(prctl), 0, {PR_SET_NO_NEW_PRIVS});
  rules.Add(SCMP_ACT_ALLOW, SCMP_SYS(prlimit64), {{0, SCMP_CMP_EQ, 0, 0}, {2, SCMP_CMP_EQ, 0, 0}});
  rules.Allow({SCMP_SYS(seccomp), SCMP_SYS(pidfd_open)});
}

void AllowNetworking(Rules& rules) {
  // No Unix socket, which could reach the services of this machine. Netlink tells the resolver our own addresses.
  rules.AllowWith(SCMP_SYS(socket), 0, {AF_INET, AF_INET6});
  rules.Add(SCMP_ACT_ALLOW, SCMP_SYS(socket), {{0, SCMP_CMP_EQ, AF_NETLINK, 0}, {2, SCMP_CMP_EQ, 0, 0}});
  rules.Allow({SCMP_SYS(connect), SCMP_SYS(bind), SCMP_SYS(getsockname), SCMP_SYS(getpeername), SCMP_SYS(getsockopt),
               SCMP_SYS(setsockopt), SCMP_SYS(sendto), SCMP_SYS(sendmmsg), SCMP_SYS(recvfrom), SCMP_SYS(pipe2),
               SCMP_SYS(uname)});
}

void AllowReadingFiles(Rules& rules) {
  rules.AllowWith(SCMP_SYS(openat), 2, {O_RDONLY}, O_ACCMODE | O_CREAT | O_TRUNC);
  rules.Allow({SCMP_SYS(stat), SCMP_SYS(lstat), SCMP_SYS(newfstatat), SCMP_SYS(statx), SCMP_SYS(access),
               SCMP_SYS(faccessat), SCMP_SYS(getdents64), SCMP_SYS(getuid), SCMP_SYS(geteuid), SCMP_SYS(getgid),
               SCMP_SYS(getegid)});
}

// Some versions of glibc make fstat() out of newfstatat(), which would also tell of any path. A filter cannot read
// the path, so it traps the call, and this does it again as a plain fstat.
void EmulateFstat(int, siginfo_t*, void* context) {
  greg_t* registers = static_cast<ucontext_t*>(context)->uc_mcontext.gregs;
  const char* path = reinterpret_cast<const char*>(registers[REG_RSI]);  // NOLINT(performance-no-int-to-ptr)
  const int saved_errno = errno;
  errno = EPERM;
  const bool succeeded = (!path || !*path) && syscall(SYS_fstat, registers[REG_RDI], registers[REG_RDX]) == 0;
  registers[REG_RAX] = succeeded ? 0 : -errno;
  errno = saved_errno;
}

}  // namespace

SeccompFilter::SeccompFilter(Policy policy) {
  Rules rules;
  AllowComputing(rules);
  if (policy == Policy::kProgram) rules.Allow({SCMP_SYS(pipe2)});
  if (policy == Policy::kZygote) AllowForkingRenderers(rules);
  if (policy == Policy::kGraphics) AllowGraphics(rules);
  if (policy == Policy::kNetwork) AllowNetworking(rules);
  if (policy == Policy::kNetwork || policy == Policy::kPlugin) {
    AllowReadingFiles(rules);
  } else {
    rules.Add(SCMP_ACT_TRAP, SCMP_SYS(newfstatat));
  }
  program_ = rules.Compile();
}

void SeccompFilter::Apply() const {
  struct sigaction on_trap = {};
  on_trap.sa_sigaction = EmulateFstat;
  on_trap.sa_flags = SA_SIGINFO;
  CHECK(sigaction(SIGSYS, &on_trap, nullptr) == 0);
  CHECK(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0);
  const sock_fprog program = {static_cast<uint16_t>(program_.size()), const_cast<sock_filter*>(program_.data())};
  CHECK(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_TSYNC, &program) == 0);
}

}  // namespace bulkhead::sandbox
