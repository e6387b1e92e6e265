#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace bulkhead {

// Parses a host and serializes it again: "EXAMPLE.com" gives "example.com", and "0x7f.1" gives "127.0.0.1".
// `is_opaque` is for schemes that are not special. https://url.spec.whatwg.org/#host-parsing
std::optional<std::string> CanonicalizeHost(std::string_view input, bool is_opaque = false);

// `host` is in canonical form.
bool IsIpAddress(std::string_view host);

}  // namespace bulkhead
