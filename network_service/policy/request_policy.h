#pragma once

#include <cstdint>

namespace bulkhead::network {

// Ports of other protocols, whose servers might take a page's request for their own commands.
// https://fetch.spec.whatwg.org/#port-blocking
bool IsBadPort(uint16_t port);

}  // namespace bulkhead::network
