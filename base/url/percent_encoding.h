#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace bulkhead {

// The bytes that must be escaped in one part of a URL. Each set has the controls and all that is not ASCII.
// https://url.spec.whatwg.org/#percent-encoded-bytes
class PercentEncodeSet {
 public:
  constexpr PercentEncodeSet With(std::string_view characters) const {
    PercentEncodeSet wider = *this;
    for (const char c : characters) wider.bits_[c / 64] |= uint64_t{1} << (c % 64);
    return wider;
  }
  constexpr bool Contains(unsigned char byte) const { return byte > 0x7E || (bits_[byte / 64] >> (byte % 64) & 1); }

 private:
  uint64_t bits_[2] = {0xFFFFFFFF, 0};
};

inline constexpr PercentEncodeSet kC0ControlSet;
inline constexpr PercentEncodeSet kFragmentSet = kC0ControlSet.With(" \"<>`");
inline constexpr PercentEncodeSet kQuerySet = kC0ControlSet.With(" \"#<>");
inline constexpr PercentEncodeSet kSpecialQuerySet = kQuerySet.With("'");
inline constexpr PercentEncodeSet kPathSet = kQuerySet.With("?^`{}");
inline constexpr PercentEncodeSet kUserinfoSet = kPathSet.With("/:;=@[\\]|");
inline constexpr PercentEncodeSet kComponentSet = kUserinfoSet.With("$%&+,");
inline constexpr PercentEncodeSet kFormSet = kComponentSet.With("!'()~");

void AppendPercentEncoded(std::string& out, std::string_view bytes, const PercentEncodeSet& set);
std::string PercentEncode(std::string_view bytes, const PercentEncodeSet& set);
std::string PercentDecode(std::string_view text);

}  // namespace bulkhead
