#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/thread.h"
#include "renderer_process/platform/script_object.h"

namespace bulkhead::web {

// What a DevTools client can change.
struct NavigatorFacts {
  std::string user_agent;
  std::string platform = "Linux x86_64";
  std::vector<std::string> languages = {"en-US", "en"};
  bool is_online = true;  // False means that requests are certain to fail.
  int touch_points = 0;
};

// The fixed answers are those that the standard prescribes for its "Chrome" compatibility mode.
// https://html.spec.whatwg.org/multipage/system-state.html#the-navigator-object
class Navigator final : public ScriptObject {
 public:
  explicit Navigator(std::string_view user_agent, std::string_view interface = "Navigator")
      : facts_{std::string(user_agent)}, interface_(interface) {}

  std::string_view InterfaceName() const override { return interface_; }

  void SetFacts(NavigatorFacts facts) { facts_ = std::move(facts); }

  const std::string& UserAgent() const { return facts_.user_agent; }
  std::string_view AppCodeName() const { return "Mozilla"; }
  std::string_view AppName() const { return "Netscape"; }
  std::string_view AppVersion() const { return std::string_view(UserAgent()).substr(UserAgent().find('/') + 1); }
  std::string_view Platform() const { return facts_.platform; }
  std::string_view Product() const { return "Gecko"; }
  std::string_view ProductSub() const { return "20030107"; }
  std::string_view Vendor() const { return "Google Inc."; }
  std::string_view VendorSub() const { return ""; }
  std::string_view Language() const { return facts_.languages.front(); }
  std::vector<std::string_view> Languages() const { return {facts_.languages.begin(), facts_.languages.end()}; }
  bool OnLine() const { return facts_.is_online; }
  bool CookieEnabled() const { return true; }
  bool JavaEnabled() const { return false; }
  int HardwareConcurrency() const { return static_cast<int>(UsableCores()); }
  int MaxTouchPoints() const { return facts_.touch_points; }

 private:
  NavigatorFacts facts_;
  std::string_view interface_;
};

}  // namespace bulkhead::web
