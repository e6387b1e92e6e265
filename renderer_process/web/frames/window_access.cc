#include "renderer_process/web/frames/window_access.h"

#include <string>

#include "renderer_process/dom/document.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/web/frames/browsing_context.h"
#include "renderer_process/web/frames/frame_controller.h"
#include "renderer_process/web/frames/user_activation.h"
#include "renderer_process/web/messaging/message_event.h"
#include "renderer_process/web/window.h"

namespace bulkhead::web {

DomResult<void> PostMessageTo(BrowsingContext& frame, Window& caller, ScriptRealm& realm, ScriptValue& message,
                              std::string_view target_origin, ScriptValue* transfer) {
  // 4-5. "/" is the sender's own origin.
  std::optional<Origin> wanted;
  if (target_origin == "/") {
    wanted = caller.GetOrigin();
  } else if (target_origin != "*") {
    const std::optional<Url> url = Url::Parse(target_origin);
    if (!url) return Fail(DomError::kSyntax, "Invalid target origin '" + std::string(target_origin) + "'.");
    wanted = Origin::Of(*url);
  }
  SerializedValue* serialized = realm.Serialize(message, transfer);
  if (!serialized || frame.IsDiscarded()) return {};
  Window* receiver = frame.LocalWindow();
  if (!receiver) {
    if (FrameController* controller = caller.Controller()) controller->PostToRemote(frame, wanted, *serialized);
    return {};
  }
  // 8.1. A window's origin never changes, so this need not wait for the task.
  if (wanted && !wanted->IsSameOrigin(receiver->GetOrigin()) && !(receiver == &caller && target_origin == "/"))
    return {};
  if (!serialized->Contents().wasm_modules.empty() && !caller.Security().IsInAgentClusterOf(receiver->Security()))
    serialized->Contents().unreadable = true;
  // Ports belong to a global, so those for another must move.
  if (receiver != &realm.Global() && !serialized->Ports().empty()) {
    serialized = &SerializedValue::Unpack(serialized->Pack(), *receiver);
  }
  receiver->Tasks().Post(scheduler::TaskSource::kPostedMessage, [receiver, serialized = Persistent(serialized),
                                                                 source = Persistent(&caller)] {
    receiver->FireEvent(*Make<MessageEvent>(*serialized, source->SerializedOrigin(), &source->Frame()));
  });
  return {};
}

void CloseWindow(BrowsingContext& frame, Window& caller) {
  FrameController* controller = caller.Controller();
  if (!controller || frame.Parent() || frame.IsClosed()) return;
  if (!frame.is_popup) {
    return caller.GetConsole().Print(ConsoleLevel::kWarning,
                                     "A script may close only a window that a page has opened.");
  }
  frame.MarkClosing();
  controller->CloseWindow(frame);
}

void NavigateByLocation(BrowsingContext& frame, Window& caller, const Url& url, dom::HistoryHandling handling) {
  // 3.
  Window* window = frame.LocalWindow();
  if (handling == dom::HistoryHandling::kPush && !(window ? *window : caller).GetUserActivation().IsActive())
    handling = dom::HistoryHandling::kReplaceIfLoading;
  dom::DocumentHost* host = caller.GetDocument().Host();
  if (host && !frame.IsDiscarded()) host->Navigate({.url = url, .history = handling, .frame = &frame});
}

DomResult<BrowsingContext*> OpenWindow(Window& window, const Window& entry, const DomString& url,
                                       const DomString& target, const WindowFeatures& features) {
  const std::optional<Url> parsed = url.empty() ? Url() : entry.EncodingParseUrl(url);
  if (!parsed) return Fail(DomError::kSyntax, "'" + url.ToUtf8() + "' is not a valid URL.");
  FrameController* controller = window.Controller();
  if (!controller) return nullptr;
  dom::NavigationParams params = {
      .url = *parsed, .target_name = target.empty() ? DomString("_blank") : target, .no_opener = features.no_opener};
  if (features.no_referrer) params.referrer_policy = ReferrerPolicy::kNoReferrer;
  return controller->OpenWindow(std::move(params), /*navigates=*/!url.empty(), features);
}

}  // namespace bulkhead::web
