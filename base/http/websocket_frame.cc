#include "base/http/websocket_frame.h"

#include <utility>

namespace bulkhead {
namespace {

constexpr uint8_t kTopBit = 0x80;
constexpr uint8_t kLengthIn2Bytes = 126;
constexpr uint8_t kLengthIn8Bytes = 127;

size_t ExtraLengthBytes(uint8_t length) { return length == kLengthIn8Bytes ? 8 : length == kLengthIn2Bytes ? 2 : 0; }

}  // namespace

std::optional<WebSocketFrameHead> WebSocketFrameHead::Parse(std::string_view bytes) {
  if (bytes.size() < 2) return std::nullopt;
  const auto first = static_cast<uint8_t>(bytes[0]);
  const auto second = static_cast<uint8_t>(bytes[1]);
  const uint8_t length = second & ~kTopBit;
  const size_t extra = ExtraLengthBytes(length);
  if (bytes.size() < 2 + extra) return std::nullopt;
  uint64_t payload_size = extra ? 0 : length;
  for (const char byte : bytes.substr(2, extra)) payload_size = payload_size << 8 | static_cast<uint8_t>(byte);
  return WebSocketFrameHead{.opcode = static_cast<WebSocketOpcode>(first & 0x0F),
                            .is_final = (first & kTopBit) != 0,
                            .is_plain = !(first & 0x70) && !(second & kTopBit),
                            .size = 2 + extra,
                            .payload_size = payload_size};
}

std::string EncodeWebSocketFrame(WebSocketOpcode opcode, std::string_view payload,
                                 std::optional<std::array<uint8_t, 4>> mask) {
  const size_t size = payload.size();
  const uint8_t length = size > UINT16_MAX ? kLengthIn8Bytes : size >= kLengthIn2Bytes ? kLengthIn2Bytes : size;
  std::string frame = {static_cast<char>(kTopBit | std::to_underlying(opcode)),
                       static_cast<char>(length | (mask ? kTopBit : 0))};
  for (size_t left = ExtraLengthBytes(length); left > 0; --left) frame += static_cast<char>(size >> 8 * (left - 1));
  if (mask) frame.append(mask->begin(), mask->end());
  const size_t start = frame.size();
  frame += payload;
  for (size_t i = 0; mask && i < size; ++i) frame[start + i] = static_cast<char>(frame[start + i] ^ (*mask)[i % 4]);
  return frame;
}

}  // namespace bulkhead
