#pragma once

#include <expected>
#include <string_view>

namespace bulkhead::browser {

// Why a renderer's message is impossible, and not merely late. Only a compromised renderer would send it, so that
// renderer is ended, and the browser carries on.
struct BadMessage {
  std::string_view reason;
};

using Verdict = std::expected<void, BadMessage>;

inline std::unexpected<BadMessage> Lie(std::string_view reason) { return std::unexpected(BadMessage{reason}); }

}  // namespace bulkhead::browser
