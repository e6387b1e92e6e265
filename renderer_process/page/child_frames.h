#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "base/geometry.h"
#include "proto/browser_renderer.pb.h"
#include "renderer_process/dom/navigable.h"
#include "renderer_process/scheduler/event_loop.h"

namespace bulkhead::page {

class ActiveDocument;

// The frames inside one document. It treats them alike whether they are local or remote: the browser makes each, and
// says when it has loaded.
class ChildFrames {
 public:
  explicit ChildFrames(ActiveDocument& parent) : parent_(parent) {}

  dom::Navigable* Create(dom::Element& owner, const dom::ChildFrameSettings& settings, bool will_navigate);
  void Update(dom::Navigable& child, const dom::ChildFrameSettings& settings);
  void Destroy(dom::Navigable& child);
  // The parent has been detached, and its load waits for nothing any more.
  void Forget() { children_.clear(); }

  // The parent's load event waits from now until OnLoaded() brings back the number that this returns.
  uint32_t WillNavigate(dom::Navigable& child, const Url& url);
  void OnLoaded(const proto::FrameCommand::ChildLoaded& loaded);
  void DidLoad(uint32_t id, bool fires_load_event, bool has_resource);
  // Whether the child is that of an <iframe> which has asked for nothing since `sequence`.
  bool AwaitsLoadOf(uint32_t id, uint32_t sequence) const;
  // The same as WillNavigate(), for what a local child does by itself, such as document.open().
  uint32_t WillLoadAgain(const ActiveDocument& child);

  // Passes on what the parent's layout has made of their boxes.
  void UpdateSizes();

  // The browser sends keys to the frame whose document last took the focus, and tells the others where that is.
  void DidFocus() const;
  void ShowFocus(uint32_t child_id);

 private:
  struct Child {
    uint32_t sequence = 0;
    std::optional<scheduler::PendingWork> loading = {};
    std::optional<Size> sent_size = {};
  };

  void SendSize(uint32_t id, Child& child);
  void Send(uint32_t id, proto::ChildChange change) const;
  uint32_t BeginLoadDelay(Child& child);
  void EndLoadDelay(Child& child);

  ActiveDocument& parent_;
  bool is_following_focus_ = false;
  std::map<uint32_t, Child> children_;
};

}  // namespace bulkhead::page
