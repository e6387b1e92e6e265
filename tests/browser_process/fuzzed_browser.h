#pragma once

#include <gtest/gtest.h>

#include <csignal>

#include "browser_process/browser.h"
#include "tests/support/temp_folder.h"

namespace bulkhead::browser {

// A browser in this process, so that a fuzzer sees its coverage, with real children. It has two sites in a folder, and
// can reach nothing else.
class FuzzedBrowser : public ::testing::Test {
 protected:
  static Settings SettingsFor(const testing::TempFolder& sites) {
    std::signal(SIGCHLD, SIG_IGN);
    std::signal(SIGPIPE, SIG_IGN);
    sites.Write("a.test/index.html", "<input autofocus><input type=file><a href=/>a</a><iframe src=//b.test></iframe>");
    sites.Write("b.test/index.html", "<p>b");
    return {.keeps_spare = false,
            .viewport = {100, 100},
            .gpu_backend = GpuBackend::kSoftware,
            .host_resolver_rules = "MAP * ~NOTFOUND",
            .proxy_server = "direct://",
            .site_root = sites.Path()};
  }

  // Runs the loop until `is_done`, which is asked after each Quit(). False if that takes longer than `patience`.
  bool RunUntil(const std::function<bool()>& is_done, TimeDelta patience = std::chrono::seconds(60)) {
    const auto is_late = std::make_shared<bool>(false);
    loop_.Runner().PostDelayed(patience, [flag = std::weak_ptr(is_late)] {
      if (const auto waiting = flag.lock()) *waiting = true, MessageLoop::Current().Quit();
    });
    while (!is_done() && !*is_late) loop_.Run();
    return is_done();
  }

  // A service that has died is started again unseen, but in another slot.
  void ExpectServicesToHaveLived() {
    for (const auto& [seen, now] :
         {std::pair(&network_, browser_.Network().Process()), {&gpu_, browser_.Gpu().Process()}}) {
      EXPECT_TRUE(!*seen || *seen == now) << "a service has died";
      *seen = now;
    }
  }

  testing::TempFolder sites_;
  MessageLoop loop_{PumpType::kIo};
  Browser browser_{SettingsFor(sites_)};
  ChildSlot network_;
  ChildSlot gpu_;
};

}  // namespace bulkhead::browser
