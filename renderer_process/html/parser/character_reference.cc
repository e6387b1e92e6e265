#include "renderer_process/html/parser/character_reference.h"

#include <algorithm>
#include <span>

#include "base/ascii.h"

namespace bulkhead::html {
namespace {

// https://html.spec.whatwg.org/#named-character-references, sorted, as "name=code point[+code point] " in hex.
constexpr std::string_view kNamedReferenceText =
#include "renderer_process/html/parser/named_references.inc"
    ;

// Offsets in place of pointers leave the table with nothing to relocate when the program starts.
struct NamedReference {
  std::string_view Name() const { return {kNamedReferenceText.data() + offset, length}; }

  uint16_t offset;
  uint16_t length;
  std::array<char32_t, 2> code_points;
};

constexpr auto kNamedReferences = [] {
  std::array<NamedReference, 2231> table = {};
  uint16_t at = 0;
  for (NamedReference& entry : table) {
    entry.offset = at;
    for (; kNamedReferenceText[at] != '='; ++at) ++entry.length;
    size_t index = 0;
    for (char c = kNamedReferenceText[++at]; c != ' '; c = kNamedReferenceText[++at]) {
      if (c == '+') {
        ++index;
      } else {
        entry.code_points[index] = entry.code_points[index] * 16 + HexDigitValue(c);
      }
    }
    ++at;
  }
  return table;
}();

// What pages mean by 0x80 to 0x9F: the characters that Windows-1252 has there.
constexpr std::u16string_view kC1Replacements =
    u"\u20AC\x81\u201A\u0192\u201E\u2026\u2020\u2021\u02C6\u2030\u0160\u2039\u0152\x8D\u017D\x8F"
    u"\x90\u2018\u2019\u201C\u201D\u2022\u2013\u2014\u02DC\u2122\u0161\u203A\u0153\x9D\u017E\u0178";

constexpr CharacterReference kPlainAmpersand = {.consumed = 1, .units = {'&'}, .size = 1};

void AddCodePoint(CharacterReference& reference, char32_t code_point) {
  if (code_point > 0xFFFF) {
    reference.units[reference.size++] = 0xD7C0 + (code_point >> 10);
    code_point = 0xDC00 + (code_point & 0x3FF);
  }
  reference.units[reference.size++] = static_cast<char16_t>(code_point);
}

// https://html.spec.whatwg.org/#numeric-character-reference-state
CharacterReference ReadNumericReference(std::u16string_view input, bool input_is_complete) {
  constexpr char32_t kTooLarge = 0x110000;
  const bool hex = input.size() > 2 && (input[2] | 0x20) == 'x';
  const size_t first_digit = hex ? 3 : 2;
  size_t at = first_digit;
  char32_t code = 0;
  for (; at < input.size() && (hex ? IsAsciiHexDigit(input[at]) : IsAsciiDigit(input[at])); ++at) {
    code = std::min<char32_t>(code * (hex ? 16 : 10) + HexDigitValue(input[at]), kTooLarge);
  }
  if (at == input.size() && !input_is_complete) return {};
  if (at == first_digit) return kPlainAmpersand;

  if (code == 0 || code == kTooLarge || (code >= 0xD800 && code <= 0xDFFF)) code = 0xFFFD;
  if (code >= 0x80 && code <= 0x9F) code = kC1Replacements[code - 0x80];
  CharacterReference reference = {.consumed = at + input.substr(at).starts_with(';')};
  AddCodePoint(reference, code);
  return reference;
}

// https://html.spec.whatwg.org/#named-character-reference-state
CharacterReference ReadNamedReference(std::u16string_view input, bool input_is_complete, bool in_attribute) {
  // Each character narrows the table to the names that begin with what has been read. The longest match wins.
  std::span<const NamedReference> candidates = kNamedReferences;
  const NamedReference* match = nullptr;
  for (size_t length = 0; !candidates.empty(); ++length) {
    if (length + 1 == input.size()) {
      if (!input_is_complete) return {};
      break;
    }
    candidates = std::ranges::equal_range(candidates, int{input[length + 1]}, {}, [&](const NamedReference& entry) {
      return length < entry.length ? int{entry.Name()[length]} : -1;
    });
    if (!candidates.empty() && candidates.front().length == length + 1) match = &candidates.front();
    if (input[length + 1] == ';') break;
  }
  if (!match) return kPlainAmpersand;

  const size_t end = match->length + 1;
  // In a URL such as "?a=1&copy=2", the name is no reference.
  const bool continues = end < input.size() && (input[end] == '=' || IsAsciiAlphanumeric(input[end]));
  if (in_attribute && continues && !match->Name().ends_with(';')) return kPlainAmpersand;

  CharacterReference reference = {.consumed = end};
  for (const char32_t code_point : match->code_points) {
    if (code_point) AddCodePoint(reference, code_point);
  }
  return reference;
}

}  // namespace

CharacterReference ReadCharacterReference(std::u16string_view input, bool input_is_complete, bool in_attribute) {
  // Most references in real pages are this one.
  if (input.starts_with(u"&amp;")) return {.consumed = 5, .units = {'&'}, .size = 1};
  if (input.starts_with(u"&#")) return ReadNumericReference(input, input_is_complete);
  return ReadNamedReference(input, input_is_complete, in_attribute);
}

std::string NamedReferencesAsDtd() {
  std::string dtd;
  for (const NamedReference& entry : kNamedReferences) {
    if (!entry.Name().ends_with(';')) continue;
    dtd.append("<!ENTITY ").append(entry.Name().substr(0, entry.length - 1)).append(" '");
    // Escaped twice, since an entity's text is parsed again where it is used, and some stand for markup.
    for (const char32_t code_point : entry.code_points) {
      if (code_point) dtd.append("&#38;#").append(std::to_string(code_point)).append(";");
    }
    dtd.append("'>");
  }
  return dtd;
}

}  // namespace bulkhead::html
