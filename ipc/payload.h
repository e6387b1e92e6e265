#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ipc/socket_pair.h"
#include "proto/fetch.pb.h"

// Bytes of any length in a message: a few inside it, many in shared memory beside it. A message has one such field
// at most, and the region is its last descriptor.
namespace bulkhead::ipc {

inline constexpr size_t kMaxPayloadSize = size_t{1} << 30;

// Returns the descriptors to send with the message. If no region can be had, ReadPayload() will fail.
[[nodiscard]] Descriptors WritePayload(std::string_view bytes, proto::Payload& payload);

// Absent if the region is missing, is not sealed, or is larger than kMaxPayloadSize.
std::optional<std::string> ReadPayload(const proto::Payload& payload, const Descriptors& descriptors);

// For a payload that holds a message of its own.
inline bool ReadPayloadAs(const proto::Payload& payload, const Descriptors& descriptors,
                          google::protobuf::MessageLite& message) {
  const std::optional<std::string> bytes = ReadPayload(payload, descriptors);
  return bytes && message.ParseFromString(*bytes);
}

}  // namespace bulkhead::ipc
