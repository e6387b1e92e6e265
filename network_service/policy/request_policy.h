#pragma once

#include <cstdint>
#include <string>

#include "base/url/url.h"

// Small rules about where a request may go, and what it tells of where it came from.
namespace bulkhead::network {

// Ports of other protocols, whose servers might take a page's request for their own commands.
// https://fetch.spec.whatwg.org/#port-blocking
bool IsBadPort(uint16_t port);

// Whether going from `from` to `to` gives up TLS.
bool IsDowngrade(const Url& from, const Url& to);

// The Referer under the default policy, or empty for none.
// https://w3c.github.io/webappsec-referrer-policy/#referrer-policy-strict-origin-when-cross-origin
std::string ReferrerFor(const Url& document, const Url& destination);

}  // namespace bulkhead::network
