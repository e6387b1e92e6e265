#pragma once

#include <optional>
#include <string>

#include "base/http/mime_type.h"
#include "base/url/url.h"

namespace bulkhead {

// https://fetch.spec.whatwg.org/#data-urls
struct DataUrl {
  static std::optional<DataUrl> Process(const Url& url);

  MimeType mime_type;
  std::string body;
};

}  // namespace bulkhead
