#include "browser_process/cli/quit_on_signal.h"

#include <sys/signalfd.h>
#include <unistd.h>

#include <csignal>

#include "base/message_loop.h"
#include "base/ui_pump.h"

namespace bulkhead::browser {

void QuitOnSignal(int& received) {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action = {};
    sigaction(number, nullptr, &action);
    if (action.sa_handler != SIG_IGN) sigaddset(&signals, number);  // As nohup asks.
  }
  sigprocmask(SIG_BLOCK, &signals, nullptr);
  UiPump::Current().AddEventSource(UniqueFd(signalfd(-1, &signals, SFD_CLOEXEC)), [&received](int fd) {
    if (signalfd_siginfo info = {}; read(fd, &info, sizeof info) > 0) received = static_cast<int>(info.ssi_signo);
    MessageLoop::Current().Quit();
  });
}

}  // namespace bulkhead::browser
