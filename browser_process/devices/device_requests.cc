#include "browser_process/devices/device_requests.h"

#include "browser_process/tabs/tab.h"

namespace bulkhead::browser {
namespace {

Permissions::State PermissionOf(const FrameHost& frame, const std::string& name) {
  const Principal& principal = frame.GetPrincipal();
  BrowserContext* context = frame.GetBrowser().FindContext(frame.Context());
  if (!context || !principal.is_secure_context) return proto::DeviceAnswer::DENIED;
  return context->GetPermissions().Get(principal.origin.Serialize(), name);
}

}  // namespace

proto::DeviceAnswer AnswerDeviceRequest(FrameHost& frame, const proto::DeviceRequest& request) {
  proto::DeviceAnswer answer;
  Clipboard& clipboard = frame.GetBrowser().GetClipboard();
  if (request.has_read_clipboard()) {
    answer.set_permission(PermissionOf(frame, "clipboard-read"));
    if (answer.permission() == proto::DeviceAnswer::GRANTED) *answer.mutable_clipboard() = clipboard.Read();
  } else if (request.has_write_clipboard()) {
    // https://w3c.github.io/clipboard-apis/#check-clipboard-write-permission
    const bool may_write = frame.GetTab().Input().HasJustUsed(frame) ||
                           PermissionOf(frame, "clipboard-write") == proto::DeviceAnswer::GRANTED ||
                           PermissionOf(frame, "clipboard-read") == proto::DeviceAnswer::GRANTED;
    if (!may_write || request.write_clipboard().ByteSizeLong() > proto::TransferData::MAX_SIZE) return answer;
    clipboard.Write(request.write_clipboard());
    answer.set_permission(proto::DeviceAnswer::GRANTED);
  } else {
    answer.set_permission(PermissionOf(frame, request.permission()));
  }
  return answer;
}

}  // namespace bulkhead::browser
