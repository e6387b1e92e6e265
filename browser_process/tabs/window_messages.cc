#include "browser_process/tabs/window_messages.h"

#include "browser_process/process_model/renderer_host.h"
#include "browser_process/tabs/tab.h"

namespace bulkhead::browser {

Verdict RouteWindowMessage(Browser& browser, const RendererHost& sender, proto::WindowMessage message,
                           ipc::Descriptors descriptors) {
  if (message.source_origin() != "null" && !sender.MayActAs(message.source_origin())) {
    return Lie("a message in the name of another origin");
  }
  if (descriptors.size() > 2) return Lie("a message with too many descriptors");
  FrameHost* target = browser.FindFrame(FrameId{message.target_frame_id()});
  if (!target) return {};
  if (!target->Group().HasMember(sender.Id())) return Lie("a message for a frame that it cannot know");
  // Checked here, so that what is meant for one origin never enters another's renderer.
  if (message.has_target_origin() && message.target_origin() != target->GetPrincipal().origin.Key()) return {};
  const FrameHost* source = browser.FindFrame(FrameId{message.source_frame_id()});
  if (!source || source->Renderer() != &sender) message.clear_source_frame_id();
  proto::FrameCommand command;
  *command.mutable_window_message() = std::move(message);
  target->Tell(std::move(command), std::move(descriptors));
  return {};
}

}  // namespace bulkhead::browser
