#include "browser_process/tabs/broadcast_router.h"

#include "browser_process/browser.h"
#include "browser_process/process_model/renderer_host.h"
#include "ipc/payload.h"

namespace bulkhead::browser {

Verdict BroadcastRouter::OnMessage(RendererHost& sender, const proto::Broadcast& message,
                                   const ipc::Descriptors& descriptors) {
  const Line line = {sender.Id(), message.line_id()};
  if (message.has_join() && lines_.contains(line)) return Lie("a broadcast channel that it already has");
  if (message.has_join()) Join(sender, message);
  if (message.has_leave()) Leave(line);
  if (!message.has_data()) return {};

  proto::BrowserToRenderer relayed;
  const auto topic = lines_.find(line);
  const std::optional<std::string> bytes = ipc::ReadPayload(message.data(), descriptors);
  if (bytes && topic != lines_.end()) {
    for (const Line& other : listeners_.at(topic->second.first)) {
      if (other == line) continue;
      relayed.mutable_broadcast()->set_line_id(other.second);
      ipc::Descriptors region = ipc::WritePayload(*bytes, *relayed.mutable_broadcast()->mutable_data());
      browser_.Renderers().Find(other.first)->Send(relayed, std::move(region));
    }
  }
  relayed.mutable_broadcast()->set_line_id(line.second);
  relayed.mutable_broadcast()->set_passed_on(true);
  sender.Send(relayed);
  return {};
}

void BroadcastRouter::Join(RendererHost& sender, const proto::Broadcast& message) {
  const Principal* principal = sender.PrincipalOf(message.join().document_id());
  if (!principal) return;
  const Topic topic = {*browser_.Renderers().All().at(sender.Id()).context,
                       principal->StorageKey().value_or(principal->origin.Key()), message.join().name()};
  std::list<Line>& listeners = listeners_[topic];
  const Line line = {sender.Id(), message.line_id()};
  lines_[line] = {topic, listeners.insert(listeners.end(), line)};
}

void BroadcastRouter::Leave(Line line) {
  const auto left = lines_.extract(line);
  if (!left) return;
  const auto topic = listeners_.find(left.mapped().first);
  topic->second.erase(left.mapped().second);
  if (topic->second.empty()) listeners_.erase(topic);
}

void BroadcastRouter::Forget(RendererId renderer) {
  for (auto next = lines_.lower_bound({renderer, 0}); next != lines_.end() && next->first.first == renderer;) {
    Leave((next++)->first);
  }
}

}  // namespace bulkhead::browser
