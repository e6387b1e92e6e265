#pragma once

#include <string_view>

#include "browser_process/devtools/method.h"
#include "browser_process/tabs/frame_host.h"

// Methods that a renderer's inspector::Agent carries out. The browser only finds the document and the world.
namespace bulkhead::browser::devtools {

class Server;

// `context_param` names the execution context. Without it, a command goes to the document of the object or the node
// that it names, or else to the page's.
Method RendererMethod(std::string_view name, std::string_view context_param = {});
void ForwardToRenderer(Session& session, Call call, std::string_view name, const json::object& params,
                       std::string_view context_param = {});

FrameHost::ResultCallback AnswerFromRenderer(const Server& server, Call call);

}  // namespace bulkhead::browser::devtools
