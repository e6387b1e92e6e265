#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "base/url/origin.h"

namespace bulkhead {

// The UTF-16 code units that one origin may keep in localStorage, and again in each tab's sessionStorage.
inline constexpr size_t kStorageQuota = size_t{5} << 20;

// Whose storage a document uses: its origin's, or for a file, that file's alone. Other opaque origins have none.
// https://storage.spec.whatwg.org/#storage-keys
inline std::optional<std::string> StorageKeyOf(const Url& url) {
  if (url.Scheme() == "file") return "file://" + url.Pathname();
  return url.IsHttp() ? std::optional(Origin::Of(url).Serialize()) : std::nullopt;
}

}  // namespace bulkhead
