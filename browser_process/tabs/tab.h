#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "browser_process/browser.h"
#include "browser_process/tabs/frame_group.h"
#include "browser_process/tabs/frame_host.h"
#include "browser_process/tabs/input_router.h"
#include "browser_process/tabs/session_history.h"
#include "browser_process/tabs/tab_observer.h"

namespace bulkhead::browser {

// A top-level page: the root of a frame tree, in one context and one group. It has no renderer until it navigates.
// https://html.spec.whatwg.org/multipage/document-sequences.html#top-level-traversable
class Tab {
 public:
  // Tabs come from the Browser. `creator` is the frame whose page has opened this one.
  Tab(Browser& browser, ContextId context, std::shared_ptr<FrameGroup> group, std::optional<FrameId> creator);
  ~Tab();

  ContextId Context() const { return context_; }
  const std::shared_ptr<FrameGroup>& Group() const { return group_; }
  std::optional<FrameId> Creator() const { return creator_; }
  FrameHost& MainFrame() { return main_frame_; }
  InputRouter& Input() { return input_; }
  StorageAreas& SessionStorage() { return session_storage_; }

  SessionHistory& History() { return history_; }
  // Tells the renderers of history.length, but for the one that has changed it.
  void AnnounceHistory(const RendererHost* source = nullptr);
  // Back or forward. It does nothing past either end.
  // https://html.spec.whatwg.org/multipage/browsing-the-web.html#traverse-the-history-by-a-delta
  void TraverseHistory(int64_t delta, bool is_by_page);

  void AddObserver(TabObserver& observer) { observers_.push_back(&observer); }
  void RemoveObserver(TabObserver& observer) { std::erase(observers_, &observer); }

  template <typename Method, typename... Arguments>
  void Notify(Method method, Arguments&&... arguments) const {
    for (TabObserver* observer : std::vector(observers_)) (observer->*method)(arguments...);
  }

 private:
  friend class FrameHost;

  const ContextId context_;
  const std::shared_ptr<FrameGroup> group_;
  const std::optional<FrameId> creator_;
  std::vector<TabObserver*> observers_;
  StorageAreas session_storage_;
  SessionHistory history_;
  size_t frame_count_ = 0;
  InputRouter input_{main_frame_};
  FrameHost main_frame_;
};

}  // namespace bulkhead::browser
