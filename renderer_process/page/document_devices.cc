#include "renderer_process/page/document_devices.h"

#include "renderer_process/page/active_document.h"
#include "renderer_process/web/devices/navigator_devices.h"

namespace bulkhead::page {

web::PermissionState DocumentDevices::QueryPermission(const std::string& name) {
  proto::DeviceRequest request;
  request.set_permission(name);
  return static_cast<web::PermissionState>(Ask(std::move(request)).permission());
}

std::optional<proto::TransferData> DocumentDevices::ReadClipboard() {
  proto::DeviceRequest request;
  request.set_read_clipboard(true);
  const proto::DeviceAnswer answer = Ask(std::move(request));
  return answer.permission() == proto::DeviceAnswer::GRANTED ? std::optional(answer.clipboard()) : std::nullopt;
}

bool DocumentDevices::WriteClipboard(proto::TransferData data) {
  if (data.ByteSizeLong() > proto::TransferData::MAX_SIZE) return false;
  proto::DeviceRequest request;
  *request.mutable_write_clipboard() = std::move(data);
  return Ask(std::move(request)).permission() == proto::DeviceAnswer::GRANTED;
}

void DocumentDevices::OnPermissionsChanged() const { document_.Window().GetNavigatorDevices().permissions->Update(); }

proto::DeviceAnswer DocumentDevices::Ask(proto::DeviceRequest request) const {
  request.set_document_id(document_.Reporter().DocumentId());
  proto::RendererToBrowser message;
  *message.mutable_device_request() = std::move(request);
  const auto reply = document_.Services().Browser().Call(message);
  return reply ? reply->message.device_answer() : proto::DeviceAnswer();
}

}  // namespace bulkhead::page
