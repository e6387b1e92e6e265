#pragma once

#include <optional>
#include <string_view>

#include "base/encoding.h"

namespace bulkhead::css {

// The encoding of a fetched sheet. `protocol_label` is its Content-Type's charset, and `environment` the encoding of
// the document or sheet that refers to it. https://drafts.csswg.org/css-syntax-3/#input-byte-stream
Encoding EncodingOfSheet(std::string_view bytes, std::string_view protocol_label, std::optional<Encoding> environment);

}  // namespace bulkhead::css
