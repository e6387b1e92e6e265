#pragma once

#include <vector>

#include "browser_process/browser.h"
#include "browser_process/tabs/frame_host.h"
#include "browser_process/tabs/tab_observer.h"

namespace bulkhead::browser {

// A top-level page: the root of a frame tree, in one context and one group. It has no renderer until it navigates.
// https://html.spec.whatwg.org/multipage/document-sequences.html#top-level-traversable
class Tab {
 public:
  // Tabs come from Browser::OpenTab().
  Tab(Browser& browser, ContextId context)
      : context_(context), group_(browser.NewGroupId()), main_frame_(browser, *this) {}

  ContextId Context() const { return context_; }
  GroupId Group() const { return group_; }
  FrameHost& MainFrame() { return main_frame_; }
  StorageAreas& SessionStorage() { return session_storage_; }

  void AddObserver(TabObserver& observer) { observers_.push_back(&observer); }
  void RemoveObserver(TabObserver& observer) { std::erase(observers_, &observer); }

  template <typename Method, typename... Arguments>
  void Notify(Method method, const Arguments&... arguments) const {
    for (TabObserver* observer : std::vector(observers_)) (observer->*method)(arguments...);
  }

 private:
  const ContextId context_;
  const GroupId group_;
  std::vector<TabObserver*> observers_;
  StorageAreas session_storage_;
  FrameHost main_frame_;
};

}  // namespace bulkhead::browser
