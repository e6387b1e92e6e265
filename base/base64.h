#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace bulkhead {

std::string Base64Encode(std::string_view bytes);

// Allows whitespace and missing padding. https://infra.spec.whatwg.org/#forgiving-base64-decode
std::optional<std::string> ForgivingBase64Decode(std::string_view text);

}  // namespace bulkhead
