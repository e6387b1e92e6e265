#pragma once

#include <optional>
#include <string>

#include "browser_process/cli/options.h"
#include "browser_process/cli/selector_wait.h"
#include "browser_process/tabs/tab.h"

namespace bulkhead::browser {

// One argument's tab: it loads the page, prints its console, and collects the results that the flags ask for.
class PageRun final : private TabObserver {
 public:
  // `on_done` runs once, and only in a one-shot run.
  PageRun(Browser& browser, const Options& options, NavigationRequest request, Task on_done);

  bool Failed() const { return failed_; }
  const std::optional<std::string>& Markup() const { return markup_; }
  const std::optional<std::string>& Layers() const { return layers_; }
  const std::optional<std::string>& Picture() const { return picture_; }
  const std::optional<std::string>& Pdf() const { return pdf_; }
  // Whether it was the command line's fault.
  bool HasBadSelector() const { return has_bad_selector_; }
  void CloseTab();

 private:
  enum class Stage : uint8_t { kLoading, kAwaitingSelector, kCollecting, kAwaitingIdle, kDone };

  void OnCommitted(const Navigation& navigation) override;
  void OnLoadFinished(const LoadOutcome& outcome) override;
  void OnCrashed(const std::string& reason) override;
  void OnResponsiveChanged(FrameHost& frame, bool is_responsive) override;
  void OnClosing() override;
  void OnMilestone(proto::DocumentEvent::Milestone milestone) override;
  void OnConsoleMessage(std::string_view text) override;
  void OnUncaughtError(std::string_view text) override;

  bool IsOnlyWatched() const;
  void StopAwaitingIdle();
  void OnStageReached();
  std::string WhatIsAwaited() const;
  void OnDeadline();
  void InterruptUntilDone(int attempts_left);
  void StartCollecting();
  void CollectNext();
  FrameHost::ResultCallback StoreIn(std::optional<std::string>& result);
  void Fail(const std::string& message);
  void Finish();
  void After(TimeDelta delay, Task task);

  const Options& options_;
  const NavigationRequest request_;
  Task on_done_;
  Stage stage_ = Stage::kLoading;
  bool failed_ = false;
  bool timed_out_ = false;
  bool is_idle_ = false;
  bool is_loaded_ = false;
  bool is_network_quiet_ = false;
  bool has_bad_selector_ = false;
  bool is_closed_ = false;
  bool is_hung_ = false;
  std::string load_error_;  // Of a page that is there all the same.
  std::optional<std::string> markup_;
  std::optional<std::string> layers_;
  std::optional<std::string> picture_;
  std::optional<std::string> pdf_;
  std::optional<SelectorWait> selector_wait_;
  Tab& tab_;  // Not to be used once the stage is kDone, since a DevTools client may have closed it.
  WeakPtrFactory<PageRun> weak_factory_{this};
};

}  // namespace bulkhead::browser
