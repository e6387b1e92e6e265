#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "base/http/headers.h"

namespace bulkhead::network {

// Undoes a Content-Encoding a piece at a time, so that a small body cannot inflate faster than it is read.
class ContentDecoder {
 public:
  static constexpr std::string_view kAcceptEncoding = "gzip, deflate, br";
  static constexpr size_t kMaxPieceSize = 16 * 1024;

  // Passes the bytes through if there is no coding, or one that we never asked for.
  static std::unique_ptr<ContentDecoder> For(const HttpHeaders& headers);
  virtual ~ContentDecoder() = default;

  // Takes what it needs from `input`. The piece lasts until the next call. It is empty only when all of `input` has
  // been used and nothing more can come of it, and absent when the body is corrupt.
  virtual std::optional<std::string_view> Next(std::string_view& input) = 0;
};

}  // namespace bulkhead::network
