#pragma once

#include "browser_process/browser.h"
#include "browser_process/tabs/frame_host.h"
#include "browser_process/tabs/tab_observer.h"

namespace bulkhead::browser {

// A top-level page: the root of a frame tree, in one context and one group. It has no renderer until it navigates.
// https://html.spec.whatwg.org/multipage/document-sequences.html#top-level-traversable
class Tab {
 public:
  Tab(Browser& browser, TabObserver& observer, ContextId context = ContextId::kDefault)
      : observer_(observer), context_(context), group_(browser.NewGroupId()), main_frame_(browser, *this) {}

  TabObserver& Observer() const { return observer_; }
  ContextId Context() const { return context_; }
  GroupId Group() const { return group_; }
  FrameHost& MainFrame() { return main_frame_; }

 private:
  TabObserver& observer_;
  const ContextId context_;
  const GroupId group_;
  FrameHost main_frame_;
};

}  // namespace bulkhead::browser
