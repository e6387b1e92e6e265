#pragma once

#include <utility>

#include "renderer_process/loader/fetcher.h"
#include "renderer_process/platform/dom_string.h"

namespace bulkhead::loader {

// `cross_origin` is the element's attribute, or null if it has none.
// https://html.spec.whatwg.org/#create-a-potential-cors-request
inline Request PotentialCorsRequest(Url url, Destination destination, const DomString* cross_origin) {
  Request request = {.url = std::move(url), .destination = destination};
  if (!cross_origin) return request;
  request.mode = RequestMode::kCors;
  if (!EqualsIgnoringAsciiCase(*cross_origin, "use-credentials")) request.credentials = CredentialsMode::kSameOrigin;
  return request;
}

}  // namespace bulkhead::loader
