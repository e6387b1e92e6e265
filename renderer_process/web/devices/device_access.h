#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "proto/input.pb.h"

namespace bulkhead::web {

// In the order of its twin in proto/.
enum class PermissionState : uint8_t { kPrompt, kGranted, kDenied };

// What a document can have only by the browser's leave. Each call waits for the answer.
class DeviceAccess {
 public:
  virtual PermissionState QueryPermission(const std::string& name) = 0;
  // Absent or false if it may not.
  virtual std::optional<proto::TransferData> ReadClipboard() = 0;
  virtual bool WriteClipboard(proto::TransferData data) = 0;

 protected:
  ~DeviceAccess() = default;
};

}  // namespace bulkhead::web
