#include "base/http/integrity.h"

#include <algorithm>
#include <boost/hash2/sha2.hpp>

#include "base/ascii.h"
#include "base/base64.h"
#include "base/http/words.h"

namespace bulkhead {
namespace {

template <typename Algorithm>
std::string HashWith(std::string_view content) {
  Algorithm hash;
  hash.update(content.data(), content.size());
  const auto digest = hash.result();
  return {digest.begin(), digest.end()};
}

}  // namespace

std::optional<Digest> Digest::Parse(std::string_view text) {
  for (const int bits : {256, 384, 512}) {
    if (!StartsWithIgnoringAsciiCase(text, "sha" + std::to_string(bits) + '-')) continue;
    text.remove_prefix(7);
    std::string encoded(TakeUntil(text, "?"));
    std::ranges::replace(encoded, '-', '+');
    std::ranges::replace(encoded, '_', '/');
    return Digest{bits, ForgivingBase64Decode(encoded).value_or("")};
  }
  return std::nullopt;
}

bool Digest::IsOf(std::string_view content) const {
  if (bits == 256) return bytes == HashWith<boost::hash2::sha2_256>(content);
  return bytes == (bits == 384 ? HashWith<boost::hash2::sha2_384> : HashWith<boost::hash2::sha2_512>)(content);
}

std::vector<Digest> ParseIntegrityMetadata(std::string_view metadata) {
  std::vector<Digest> digests;
  for (const std::string_view word : WordsOf(metadata)) {
    if (std::optional<Digest> digest = Digest::Parse(word)) digests.push_back(*std::move(digest));
  }
  return digests;
}

bool MatchesIntegrity(std::string_view content, std::string_view metadata) {
  const std::vector<Digest> digests = ParseIntegrityMetadata(metadata);
  if (digests.empty()) return true;
  const int strongest = std::ranges::max_element(digests, {}, &Digest::bits)->bits;
  return std::ranges::any_of(digests,
                             [&](const Digest& digest) { return digest.bits == strongest && digest.IsOf(content); });
}

}  // namespace bulkhead
