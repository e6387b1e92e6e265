// https://w3c.github.io/webappsec-subresource-integrity/
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bulkhead {

// A SHA-2 hash, as an `integrity` attribute or a Content Security Policy names it.
struct Digest {
  // "sha256-" and Base64 of either alphabet. Absent for any other algorithm.
  static std::optional<Digest> Parse(std::string_view text);

  bool operator==(const Digest&) const = default;
  bool IsOf(std::string_view content) const;

  int bits;
  std::string bytes;
};

std::vector<Digest> ParseIntegrityMetadata(std::string_view metadata);

// Only the strongest algorithm that is named counts. With none, anything matches.
bool MatchesIntegrity(std::string_view content, std::string_view metadata);

}  // namespace bulkhead
