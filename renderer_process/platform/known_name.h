#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "renderer_process/platform/dom_string.h"

namespace bulkhead {

// A name that the engine's code mentions, written "div"_name. Its value is the hash of its text, so it is a constant
// that a `switch` can take, and no list of names has to be kept by hand.
struct KnownName {
  static const KnownName kEmpty;
  static const KnownName kOther;

  constexpr operator uint32_t() const { return hash; }

  uint32_t hash = 0;
};
inline constexpr KnownName KnownName::kEmpty{0};
inline constexpr KnownName KnownName::kOther{1};

// The text of every "..."_name in the program. It is complete before main(), and then never changes.
class KnownNames {
 public:
  // Stops the program if two names have one hash.
  static bool Register(std::string_view text);
  // KnownName::kOther if `text`, whose HashOf() is `hash`, is not among them.
  static KnownName Find(DomStringView text, uint32_t hash);
  static const DomString& TextOf(KnownName name);
};

template <size_t N>
struct NameLiteral {
  consteval NameLiteral(const char (&literal)[N]) { std::copy_n(literal, N, characters); }
  constexpr std::string_view Text() const { return {characters, N - 1}; }

  char characters[N] = {};
};

template <NameLiteral kLiteral>
[[gnu::used]] inline const bool kNameIsRegistered = KnownNames::Register(kLiteral.Text());

template <NameLiteral kLiteral>
consteval KnownName operator""_name() {
  // Taking the address instantiates the variable, whose initializer then runs at start-up.
  static_cast<void>(&kNameIsRegistered<kLiteral>);
  return kLiteral.Text().empty() ? KnownName::kEmpty : KnownName{HashCodeUnits(kLiteral.Text())};
}

}  // namespace bulkhead
