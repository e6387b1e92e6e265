#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/url/url.h"
#include "browser_process/navigation/navigation_request.h"

namespace bulkhead::browser {

// How a second start with the same profile gives its pages to the window that is open: a datagram for each, to a
// socket in the profile's folder that only its owner can use.
class WindowMailbox {
 public:
  // False if no window has that profile.
  static bool Deliver(const std::string& profile_folder, const std::vector<NavigationRequest>& pages);

  // The caller must hold the profile's lock.
  WindowMailbox(std::string profile_folder, std::function<void(Url)> on_page);
  ~WindowMailbox();
  WindowMailbox(const WindowMailbox&) = delete;
  WindowMailbox& operator=(const WindowMailbox&) = delete;

 private:
  const std::string folder_;
  int socket_ = -1;  // The pump owns it.
};

}  // namespace bulkhead::browser
