#pragma once

#include <cstdint>
#include <list>
#include <map>
#include <string>
#include <tuple>

#include "base/ids.h"
#include "browser_process/process_model/bad_message.h"
#include "ipc/socket_pair.h"
#include "proto/browser_renderer.pb.h"

namespace bulkhead::browser {

class Browser;
class RendererHost;

// Knows every open BroadcastChannel, and passes each message to the others of its name and storage key, oldest first.
class BroadcastRouter {
 public:
  explicit BroadcastRouter(Browser& browser) : browser_(browser) {}

  Verdict OnMessage(RendererHost& sender, const proto::Broadcast& message, const ipc::Descriptors& descriptors);
  void Forget(RendererId renderer);

 private:
  using Line = std::pair<RendererId, uint64_t>;
  using Topic = std::tuple<ContextId, std::string, std::string>;

  void Join(RendererHost& sender, const proto::Broadcast& message);
  void Leave(Line line);

  Browser& browser_;
  std::map<Topic, std::list<Line>> listeners_;
  std::map<Line, std::pair<Topic, std::list<Line>::iterator>> lines_;
};

}  // namespace bulkhead::browser
