#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// https://www.rfc-editor.org/rfc/rfc6455#section-5.2
namespace bulkhead {

enum class WebSocketOpcode : uint8_t {
  kContinuation = 0,
  kText = 1,
  kBinary = 2,
  kClose = 8,
  kPing = 9,
  kPong = 10,
  kWritten = 15,  // Never on the wire. The network service tells a renderer that one more message has left.
};

inline constexpr size_t kMaxWebSocketControlSize = 125;

struct WebSocketFrameHead {
  // Absent until `bytes` holds all of the head.
  static std::optional<WebSocketFrameHead> Parse(std::string_view bytes);

  WebSocketOpcode opcode;
  bool is_final;
  bool is_plain;  // It has no mask, and none of the bits that extensions use.
  size_t size;    // Of the head itself, without a mask.
  uint64_t payload_size;
};

// A whole message. Only a client's frames have a mask.
std::string EncodeWebSocketFrame(WebSocketOpcode opcode, std::string_view payload,
                                 std::optional<std::array<uint8_t, 4>> mask = std::nullopt);

}  // namespace bulkhead
