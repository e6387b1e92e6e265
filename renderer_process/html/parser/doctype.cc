#include "renderer_process/html/parser/doctype.h"

#include <algorithm>
#include <array>

#include "base/ascii.h"

namespace bulkhead::html {
namespace {

constexpr auto kQuirkyPublicIdPrefixes = std::to_array<std::string_view>({
    "+//silmaril//dtd html pro v0r11 19970101//",
    "-//as//dtd html 3.0 aswedit + extensions//",
    "-//advasoft ltd//dtd html 3.0 aswedit + extensions//",
    "-//ietf//dtd html 2.0 level 1//",
    "-//ietf//dtd html 2.0 level 2//",
    "-//ietf//dtd html 2.0 strict level 1//",
    "-//ietf//dtd html 2.0 strict level 2//",
    "-//ietf//dtd html 2.0 strict//",
    "-//ietf//dtd html 2.0//",
    "-//ietf//dtd html 2.1e//",
    "-//ietf//dtd html 3.0//",
    "-//ietf//dtd html 3.2 final//",
    "-//ietf//dtd html 3.2//",
    "-//ietf//dtd html 3//",
    "-//ietf//dtd html level 0//",
    "-//ietf//dtd html level 1//",
    "-//ietf//dtd html level 2//",
    "-//ietf//dtd html level 3//",
    "-//ietf//dtd html strict level 0//",
    "-//ietf//dtd html strict level 1//",
    "-//ietf//dtd html strict level 2//",
    "-//ietf//dtd html strict level 3//",
    "-//ietf//dtd html strict//",
    "-//ietf//dtd html//",
    "-//metrius//dtd metrius presentational//",
    "-//microsoft//dtd internet explorer 2.0 html strict//",
    "-//microsoft//dtd internet explorer 2.0 html//",
    "-//microsoft//dtd internet explorer 2.0 tables//",
    "-//microsoft//dtd internet explorer 3.0 html strict//",
    "-//microsoft//dtd internet explorer 3.0 html//",
    "-//microsoft//dtd internet explorer 3.0 tables//",
    "-//netscape comm. corp.//dtd html//",
    "-//netscape comm. corp.//dtd strict html//",
    "-//o'reilly and associates//dtd html 2.0//",
    "-//o'reilly and associates//dtd html extended 1.0//",
    "-//o'reilly and associates//dtd html extended relaxed 1.0//",
    "-//sq//dtd html 2.0 hotmetal + extensions//",
    "-//softquad software//dtd hotmetal pro 6.0::19990601::extensions to html 4.0//",
    "-//softquad//dtd hotmetal pro 4.0::19971010::extensions to html 4.0//",
    "-//spyglass//dtd html 2.0 extended//",
    "-//sun microsystems corp.//dtd hotjava html//",
    "-//sun microsystems corp.//dtd hotjava strict html//",
    "-//w3c//dtd html 3 1995-03-24//",
    "-//w3c//dtd html 3.2 draft//",
    "-//w3c//dtd html 3.2 final//",
    "-//w3c//dtd html 3.2//",
    "-//w3c//dtd html 3.2s draft//",
    "-//w3c//dtd html 4.0 frameset//",
    "-//w3c//dtd html 4.0 transitional//",
    "-//w3c//dtd html experimental 19960712//",
    "-//w3c//dtd html experimental 970421//",
    "-//w3c//dtd w3 html//",
    "-//w3o//dtd w3 html 3.0//",
    "-//webtechs//dtd mozilla html 2.0//",
    "-//webtechs//dtd mozilla html//",
});

bool HasPrefix(std::u16string_view text, std::string_view lower_case) {
  return std::ranges::equal(text.substr(0, lower_case.size()), lower_case,
                            [](char16_t a, unsigned char b) { return ToAsciiLower(a) == b; });
}

void SkipDoctypeSpaces(std::u16string_view& text) {
  while (!text.empty() && IsAsciiWhitespace(text.front())) text.remove_prefix(1);
}

// False unless both quotes are there. An identifier that lacks only the closing one is kept all the same.
bool ReadQuotedId(std::u16string_view& text, std::optional<std::u16string>& id) {
  if (!text.starts_with('"') && !text.starts_with('\'')) return false;
  const size_t close = text.find(text.front(), 1);
  id.emplace(text.substr(1, close - 1));
  if (close == std::u16string_view::npos) return false;
  text.remove_prefix(close + 1);
  SkipDoctypeSpaces(text);
  return true;
}

// False if the doctype is malformed in a way that forces quirks mode.
bool ReadDoctypeParts(std::u16string_view text, bool closed, Doctype& doctype) {
  SkipDoctypeSpaces(text);
  if (text.empty()) return false;
  std::u16string& name = doctype.name.emplace();
  for (; !text.empty() && !IsAsciiWhitespace(text.front()); text.remove_prefix(1)) name += ToAsciiLower(text.front());
  SkipDoctypeSpaces(text);
  if (text.empty()) return closed;

  const bool is_public = HasPrefix(text, "public");
  if (!is_public && !HasPrefix(text, "system")) return false;
  text.remove_prefix(6);
  SkipDoctypeSpaces(text);
  if (is_public) {
    if (!ReadQuotedId(text, doctype.public_id)) return false;
    if (text.empty()) return closed;
  }
  // Junk after the system identifier is harmless, even at the end of the file.
  return ReadQuotedId(text, doctype.system_id) && (closed || !text.empty());
}

}  // namespace

Doctype ReadDoctype(std::u16string_view text, bool closed) {
  Doctype doctype;
  doctype.force_quirks = !ReadDoctypeParts(text, closed, doctype);
  return doctype;
}

dom::QuirksMode QuirksModeFor(const Doctype& doctype) {
  using enum dom::QuirksMode;
  const std::u16string public_id = doctype.public_id.value_or(u"");
  const auto starts = [&](std::string_view prefix) { return HasPrefix(public_id, prefix); };
  const auto is = [](const std::u16string& id, std::string_view value) {
    return id.size() == value.size() && HasPrefix(id, value);
  };

  if (doctype.force_quirks || doctype.name != u"html" || std::ranges::any_of(kQuirkyPublicIdPrefixes, starts) ||
      is(public_id, "-//w3o//dtd w3 html strict 3.0//en//") || is(public_id, "-/w3c/dtd html 4.0 transitional/en") ||
      is(public_id, "html") ||
      is(doctype.system_id.value_or(u""), "http://www.ibm.com/data/dtd/v11/ibmxhtml1-transitional.dtd")) {
    return kQuirks;
  }
  if (starts("-//w3c//dtd html 4.01 frameset//") || starts("-//w3c//dtd html 4.01 transitional//")) {
    return doctype.system_id ? kLimitedQuirks : kQuirks;
  }
  const bool limited = starts("-//w3c//dtd xhtml 1.0 frameset//") || starts("-//w3c//dtd xhtml 1.0 transitional//");
  return limited ? kLimitedQuirks : kNoQuirks;
}

}  // namespace bulkhead::html
