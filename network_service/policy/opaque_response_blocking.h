#pragma once

#include <string_view>

#include "base/http/headers.h"

// A page may embed another site's scripts, style sheets and images. It must not get that site's documents and data into
// its process by asking for them as such, where a compromised renderer could read them.
// https://github.com/annevk/orb
namespace bulkhead::network {

// Whether the headers alone show that the response is of a kind made for embedding.
bool IsPlainlyEmbeddable(const HttpHeaders& headers);

// For all other responses. `body_start` has kSniffLength bytes, or the whole body.
bool ShouldBlockOpaqueResponse(const HttpHeaders& headers, std::string_view body_start);

}  // namespace bulkhead::network
