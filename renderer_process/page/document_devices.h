#pragma once

#include "proto/browser_renderer.pb.h"
#include "renderer_process/web/devices/device_access.h"

namespace bulkhead::page {

class ActiveDocument;

// Asks the browser, which alone knows what the document may have.
class DocumentDevices final : public web::DeviceAccess {
 public:
  explicit DocumentDevices(ActiveDocument& document) : document_(document) {}

  web::PermissionState QueryPermission(const std::string& name) override;
  std::optional<proto::TransferData> ReadClipboard() override;
  bool WriteClipboard(proto::TransferData data) override;
  void OnPermissionsChanged() const;

 private:
  proto::DeviceAnswer Ask(proto::DeviceRequest request) const;

  ActiveDocument& document_;
};

}  // namespace bulkhead::page
