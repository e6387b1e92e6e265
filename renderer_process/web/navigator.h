#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/thread.h"
#include "renderer_process/platform/script_object.h"

namespace bulkhead::web {

// The fixed answers are those that the standard prescribes for its "Chrome" compatibility mode.
// https://html.spec.whatwg.org/multipage/system-state.html#the-navigator-object
class Navigator final : public ScriptObject {
 public:
  explicit Navigator(std::string_view user_agent, std::string_view interface = "Navigator")
      : user_agent_(user_agent), interface_(interface) {}

  std::string_view InterfaceName() const override { return interface_; }

  const std::string& UserAgent() const { return user_agent_; }
  std::string_view AppCodeName() const { return "Mozilla"; }
  std::string_view AppName() const { return "Netscape"; }
  std::string_view AppVersion() const { return std::string_view(user_agent_).substr(user_agent_.find('/') + 1); }
  std::string_view Platform() const { return "Linux x86_64"; }
  std::string_view Product() const { return "Gecko"; }
  std::string_view ProductSub() const { return "20030107"; }
  std::string_view Vendor() const { return "Google Inc."; }
  std::string_view VendorSub() const { return ""; }
  std::string_view Language() const { return "en-US"; }
  std::vector<std::string_view> Languages() const { return {Language(), "en"}; }
  // False would mean that requests are certain to fail.
  bool OnLine() const { return true; }
  bool CookieEnabled() const { return true; }
  bool JavaEnabled() const { return false; }
  int HardwareConcurrency() const { return static_cast<int>(UsableCores()); }
  int MaxTouchPoints() const { return 0; }

 private:
  std::string user_agent_;
  std::string_view interface_;
};

}  // namespace bulkhead::web
