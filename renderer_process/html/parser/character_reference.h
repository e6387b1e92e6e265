#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace bulkhead::html {

struct CharacterReference {
  std::u16string_view Text() const { return {units.data(), size}; }

  // How much of the input it stands for. Zero if that cannot be told before more input arrives.
  size_t consumed = 0;
  std::array<char16_t, 4> units = {};
  uint8_t size = 0;
};

// Reads the reference at the start of `input`, which is an ampersand. Where there is none, the ampersand stands for
// itself. https://html.spec.whatwg.org/#character-reference-state
CharacterReference ReadCharacterReference(std::u16string_view input, bool input_is_complete, bool in_attribute);

// The same names as the declarations of a DTD, for XHTML.
std::string NamedReferencesAsDtd();

}  // namespace bulkhead::html
