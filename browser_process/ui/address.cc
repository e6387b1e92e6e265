#include "browser_process/ui/address.h"

#include <libpsl.h>
#include <unicode/idna.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

#include "base/ascii.h"
#include "base/url/host.h"
#include "base/url/percent_encoding.h"
#include "base/url/url_parser.h"

namespace bulkhead::browser {
namespace {

std::string_view LastLabelOf(std::string_view host) {
  host = Trim(host, ".");
  return host.substr(host.rfind('.') + 1);
}

// So "example.org" is an address, and "node.js" is not.
bool HasKnownEnding(std::string_view host) {
  const std::string ending(LastLabelOf(host));
  if (std::ranges::contains(Split("test example local localhost internal lan", ' '), ending)) return true;
  // Some countries have a rule only for what lies below them.
  return std::ranges::any_of(std::array{ending, "co." + ending}, [](const std::string& suffix) {
    return psl_is_public_suffix2(psl_builtin(), suffix.c_str(), PSL_TYPE_ANY | PSL_TYPE_NO_STAR_RULE) != 0;
  });
}

std::optional<Url> UrlOfBareAddress(std::string_view text) {
  std::string_view rest = text;
  const std::string_view authority = TakeUntil(rest, "/?#");
  std::optional<Url> url = Url::Parse("http://" + std::string(text));
  if (!url || authority.empty() || authority.contains('@') || authority.ends_with(':')) return std::nullopt;
  const std::string_view host = url->Hostname();
  // The parser takes "42" and "3.14" for addresses too.
  if (IsIpAddress(host)) return host.starts_with('[') || authority.starts_with(host) ? url : std::nullopt;
  const bool is_address = authority.contains(':') || text.ends_with('/') || host == "localhost" ||
                          (host.contains('.') && HasKnownEnding(host));
  return is_address ? url : std::nullopt;
}

// A label is safe in one script that has no letters like Latin's, or where its country's readers expect its letters.
bool CannotPassForAnother(const icu::UnicodeString& label, std::string_view ending) {
  const auto has_only = [&label](auto is_allowed) {
    return std::ranges::all_of(std::u16string_view(label.getBuffer(), label.length()),
                               [&](char16_t unit) { return IsAsciiDigit(unit) || unit == '-' || is_allowed(unit); });
  };
  const auto is_in = [&](std::initializer_list<UScriptCode> scripts) {
    return has_only([scripts](char16_t unit) {
      // These strokes look like a slash, a dash or a dot.
      return u_isalpha(unit) &&
             !std::u16string_view(u"\u30CE\u30BD\u30BE\u30F3\u4E3F\u4E40\u4E41\u4E36\u4E00\u3007").contains(unit) &&
             std::ranges::any_of(scripts, [unit](UScriptCode script) { return uscript_hasScript(unit, script); });
    });
  };
  const auto ends_in = [ending](std::string_view list) { return std::ranges::contains(Split(list, ' '), ending); };
  const auto is_western = [](char16_t unit) {
    return IsAsciiLower(unit) || (unit >= 0xDF && unit <= 0xFF && unit != 0xF7);
  };
  return is_in({USCRIPT_HAN, USCRIPT_HIRAGANA, USCRIPT_KATAKANA}) || is_in({USCRIPT_HANGUL}) ||
         (ends_in("xn--p1ai xn--j1amh xn--90ais xn--90ae xn--90a3ac") && is_in({USCRIPT_CYRILLIC})) ||
         (ends_in("de at ch fr es pt br se no dk fi is") && has_only(is_western));
}

std::string HostForDisplay(std::string_view host) {
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<icu::IDNA> idna(icu::IDNA::createUTS46Instance(UIDNA_NONTRANSITIONAL_TO_UNICODE, status));
  std::string shown;
  for (const std::string_view label : Split(host, '.')) {
    icu::UnicodeString unicode;
    icu::IDNAInfo info;
    if (idna) idna->labelToUnicode(icu::UnicodeString::fromUTF8(label), unicode, info, status);
    const bool is_safe = U_SUCCESS(status) && !info.hasErrors() && CannotPassForAnother(unicode, LastLabelOf(host));
    (is_safe ? unicode.toUTF8String(shown) : shown.append(label)).push_back('.');
  }
  shown.pop_back();
  return shown;
}

}  // namespace

std::optional<Url> UrlOfTypedText(std::string_view text) {
  text = TrimAsciiWhitespace(text);
  if (text.size() > Url::kMaxLength / 3) return std::nullopt;
  if (text.starts_with('/')) return Url::FromFilePath(text);
  if (const char* home = std::getenv("HOME"); home && *home == '/' && text.starts_with("~/"))
    return Url::FromFilePath(home + std::string(text.substr(1)));
  std::string_view rest = text;
  const std::optional<std::string> scheme = url_parser::TakeScheme(rest);
  if (scheme && std::ranges::contains(Split("http https file data about bulkhead", ' '), *scheme))
    return Url::Parse(text);
  return UrlOfBareAddress(text);
}

std::optional<Url> UrlOfSearch(std::string_view pattern, std::string_view words) {
  const size_t gap = pattern.find("%s");
  if (gap == std::string_view::npos) return std::nullopt;
  const auto fill = [&](std::string_view text) {
    return Url::Parse(std::string(pattern).replace(gap, 2, PercentEncode(text, kComponentSet)));
  };
  const std::optional<Url> one = fill("1");
  const std::optional<Url> other = fill("2");
  if (!one || !other || !one->IsHttp() || one->Host() != other->Host()) return std::nullopt;
  return fill(TrimAsciiWhitespace(words).substr(0, 4096));
}

std::string FormatForDisplay(Url url) {
  url.SetUsername("");
  url.SetPassword("");
  std::string text = url.Href();
  if (url.IsHttp() && url.Hostname().contains("xn--"))
    text.replace(url.Protocol().size() + 2, url.Hostname().size(), HostForDisplay(url.Hostname()));
  return text;
}

}  // namespace bulkhead::browser
