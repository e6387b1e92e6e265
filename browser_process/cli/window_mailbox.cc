#include "browser_process/cli/window_mailbox.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <format>

#include "base/ui_pump.h"

namespace bulkhead::browser {
namespace {

constexpr std::string_view kMailboxName = "window.socket";

// `attach` is bind() or connect(). An address has room for 107 bytes, so the folder is named by its descriptor.
UniqueFd OpenMailbox(const std::string& folder, int (*attach)(int, const sockaddr*, socklen_t)) {
  const UniqueFd place(open(folder.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC));
  sockaddr_un address = {.sun_family = AF_UNIX};
  std::format("/proc/self/fd/{}/{}", place.Get(), kMailboxName).copy(address.sun_path, sizeof address.sun_path - 1);
  UniqueFd mailbox(socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0));
  // On Linux this is the mode that the file will get.
  fchmod(mailbox.Get(), S_IRUSR | S_IWUSR);
  if (attach(mailbox.Get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) mailbox.Reset();
  return mailbox;
}

}  // namespace

bool WindowMailbox::Deliver(const std::string& profile_folder, const std::vector<NavigationRequest>& pages) {
  const UniqueFd mailbox = OpenMailbox(profile_folder, connect);
  return mailbox && std::ranges::all_of(pages, [&mailbox](const NavigationRequest& page) {
           return send(mailbox.Get(), page.url.Href().data(), page.url.Href().size(), 0) > 0;
         });
}

WindowMailbox::WindowMailbox(std::string profile_folder, std::function<void(Url)> on_page)
    : folder_(std::move(profile_folder)) {
  // A browser that was killed has left its own behind.
  unlink(std::format("{}/{}", folder_, kMailboxName).c_str());
  UniqueFd mailbox = OpenMailbox(folder_, bind);
  socket_ = mailbox.Get();
  UiPump::Current().AddEventSource(std::move(mailbox), [on_page = std::move(on_page)](int fd) {
    std::string text(std::max<ssize_t>(recv(fd, nullptr, 0, MSG_PEEK | MSG_TRUNC | MSG_DONTWAIT), 0), '\0');
    if (recv(fd, text.data(), text.size(), MSG_DONTWAIT) <= 0) return;
    if (std::optional<Url> url = Url::Parse(text)) on_page(std::move(*url));
  });
}

WindowMailbox::~WindowMailbox() {
  UiPump::Current().RemoveEventSource(socket_);
  unlink(std::format("{}/{}", folder_, kMailboxName).c_str());
}

}  // namespace bulkhead::browser
