#include "browser_process/tabs/frame_group.h"

#include "browser_process/process_model/renderer_host.h"
#include "browser_process/tabs/tab.h"

namespace bulkhead::browser {

void FrameGroup::Join(RendererHost& renderer) {
  std::erase_if(members_, [this](RendererId id) { return !browser_.Renderers().Find(id); });
  if (!members_.insert(renderer.Id()).second) return;
  // Parents come before their children, and openers before their popups.
  for (Tab* tab : tabs_) {
    for (const FrameHost* frame : tab->MainFrame().Subtree()) {
      proto::BrowserToRenderer message;
      *message.mutable_add_frame() = frame->Facts();
      renderer.Send(message);
    }
  }
}

void FrameGroup::AnnounceNew(const FrameHost& frame, const RendererHost& source) {
  proto::BrowserToRenderer message;
  *message.mutable_add_frame() = frame.Facts();
  Broadcast(message, &source);
}

void FrameGroup::AnnounceUpdate(const proto::FrameFacts& facts, const RendererHost* source) {
  proto::BrowserToRenderer message;
  *message.mutable_update_frame() = facts;
  Broadcast(message, source);
}

void FrameGroup::AnnounceRemoval(FrameId frame) {
  proto::BrowserToRenderer message;
  message.set_remove_frame(std::to_underlying(frame));
  Broadcast(message, nullptr);
}

void FrameGroup::Broadcast(const proto::BrowserToRenderer& message, const RendererHost* source) {
  for (const RendererId id : members_) {
    if (RendererHost* member = browser_.Renderers().Find(id); member && member != source) member->Send(message);
  }
}

}  // namespace bulkhead::browser
