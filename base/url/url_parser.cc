#include "base/url/url_parser.h"

#include <algorithm>
#include <charconv>

#include "base/ascii.h"
#include "base/url/host.h"
#include "base/url/percent_encoding.h"

namespace bulkhead::url_parser {
namespace {

// Special URLs take a backslash for a slash.
std::string_view Slashes(const UrlRecord& url) { return url.IsSpecial() ? "/\\" : "/"; }

bool TakeSlash(std::string_view& input, const UrlRecord& url) {
  if (input.empty() || !Slashes(url).contains(input.front())) return false;
  input.remove_prefix(1);
  return true;
}

bool IsDriveLetter(std::string_view text) {
  return text.size() == 2 && IsAsciiAlpha(text[0]) && (text[1] == ':' || text[1] == '|');
}

bool StartsWithDriveLetter(std::string_view path) { return IsDriveLetter(TakeUntil(path, "/\\")); }

// "/C:" if a file's path starts so, or else empty.
std::string_view DriveOf(const UrlRecord& url) {
  const std::string_view path = url.path;
  const bool has_drive =
      url.scheme == "file" && path.size() > 2 && path[2] == ':' && StartsWithDriveLetter(path.substr(1));
  return path.substr(0, has_drive ? 3 : 0);
}

// https://url.spec.whatwg.org/#shorten-a-urls-path
void ShortenPath(UrlRecord& url) {
  if (url.path != DriveOf(url)) url.path.resize(url.path.rfind('/'));
}

// 1 for ".", 2 for "..", however they are escaped, and 0 for anything else.
int CountDots(std::string_view segment) {
  int dots = 0;
  for (; !segment.empty() && dots < 2; ++dots) {
    if (!segment.starts_with('.') && !StartsWithIgnoringAsciiCase(segment, "%2e")) return 0;
    segment.remove_prefix(segment.starts_with('.') ? 1 : 3);
  }
  return segment.empty() ? dots : 0;
}

// The path state.
void AppendSegments(std::string_view input, UrlRecord& url) {
  const std::string_view slashes = Slashes(url);
  for (bool more = true; more;) {
    const std::string_view segment = TakeUntil(input, slashes);
    more = !input.empty();
    input.remove_prefix(more ? 1 : 0);
    const int dots = CountDots(segment);
    if (dots == 2) ShortenPath(url);
    if (dots) {
      if (!more) url.path += '/';
    } else if (url.path.empty() && url.scheme == "file" && IsDriveLetter(segment)) {
      url.path = {'/', segment[0], ':'};
    } else {
      url.path += '/';
      AppendPercentEncoded(url.path, segment, kPathSet);
    }
  }
}

// The authority, host and port states, and on to the path.
bool ParseAuthorityAndPath(std::string_view input, UrlRecord& url) {
  while (url.IsSpecial() && TakeSlash(input, url)) {
  }
  std::string_view authority = TakeAuthority(input, url);
  if (const size_t at = authority.rfind('@'); at != std::string_view::npos) {
    std::string_view credentials = authority.substr(0, at);
    authority.remove_prefix(at + 1);
    if (authority.empty()) return false;
    url.username = PercentEncode(TakeUntil(credentials, ":"), kUserinfoSet);
    if (!credentials.empty()) url.password = PercentEncode(credentials.substr(1), kUserinfoSet);
  }
  if (authority.starts_with(':') || !ParseHost(TakeHost(authority), url)) return false;
  if (!authority.empty() && !ParsePort(authority.substr(1), url)) return false;
  ParsePathFromStart(input, url);
  return true;
}

// The end of the relative and file states: a path that starts in the base's folder, or none at all.
void ParseRelativePath(std::string_view input, const UrlRecord& base, UrlRecord& url) {
  url.path = base.path;
  if (input.empty()) {
    url.query = base.query;
    return;
  }
  ShortenPath(url);
  if (url.scheme == "file" && StartsWithDriveLetter(input)) url.path.clear();
  AppendSegments(input, url);
}

// The relative and relative slash states.
bool ParseRelative(std::string_view input, const UrlRecord& base, UrlRecord& url) {
  const bool from_root = TakeSlash(input, url);
  if (from_root && TakeSlash(input, url)) return ParseAuthorityAndPath(input, url);
  url.username = base.username;
  url.password = base.password;
  url.host = base.host;
  url.port = base.port;
  from_root ? AppendSegments(input, url) : ParseRelativePath(input, base, url);
  return true;
}

// The file, file slash and file host states. `base` is a file URL, or null.
bool ParseFile(std::string_view input, const UrlRecord* base, UrlRecord& url) {
  url.host.emplace();
  const bool from_root = TakeSlash(input, url);
  if (from_root && TakeSlash(input, url)) {
    if (!StartsWithDriveLetter(input) && !ParseHost(TakeAuthority(input, url), url)) return false;
    ParsePathFromStart(input, url);
    return true;
  }
  if (base) url.host = base->host;
  if (base && !from_root) {
    ParseRelativePath(input, *base, url);
  } else {
    if (base && !StartsWithDriveLetter(input)) url.path = DriveOf(*base);
    AppendSegments(input, url);
  }
  return true;
}

// Everything before the query. `more_follows` says that there is a query or a fragment.
bool ParseHierarchy(std::string_view input, bool more_follows, const UrlRecord* base, UrlRecord& url) {
  const std::optional<std::string> scheme = TakeScheme(input);
  if (!scheme && !base) return false;
  url.scheme = scheme ? *scheme : base->scheme;
  // A special scheme that repeats the base's does not make a URL absolute.
  if (scheme && base && (base->scheme != url.scheme || !url.IsSpecial())) base = nullptr;
  if (url.scheme == "file") return ParseFile(input, base, url);
  if (base) return ParseRelative(input, *base, url);
  if (url.IsSpecial()) return ParseAuthorityAndPath(input, url);
  if (input.starts_with("//")) return ParseAuthorityAndPath(input.substr(2), url);
  if (TakeSlash(input, url)) {
    AppendSegments(input, url);
    return true;
  }
  url.has_opaque_path = true;
  url.path = PercentEncode(input, kC0ControlSet);
  // Otherwise the space would be trimmed, once what follows it was removed.
  if (more_follows && url.path.ends_with(' ')) url.path.replace(url.path.size() - 1, 1, "%20");
  return true;
}

}  // namespace

std::optional<UrlRecord> Parse(std::string_view input, const UrlRecord* base, std::optional<Encoding> encoding) {
  const auto is_blank = [](unsigned char c) { return c <= ' '; };
  while (!input.empty() && is_blank(input.front())) input.remove_prefix(1);
  while (!input.empty() && is_blank(input.back())) input.remove_suffix(1);
  const std::string cleaned = RemoveTabsAndNewlines(input);

  std::string_view rest = cleaned;
  const std::string_view hierarchy = TakeUntil(rest, "?#");
  UrlRecord url;
  if (std::string_view probe = hierarchy; base && base->has_opaque_path && !TakeScheme(probe)) {
    // Only a fragment can be relative to the likes of "mailto:x".
    if (!cleaned.starts_with('#')) return std::nullopt;
    url = *base;
  } else if (!ParseHierarchy(hierarchy, !rest.empty(), base, url)) {
    return std::nullopt;
  }
  if (rest.starts_with('?')) ParseQuery(TakeUntil(rest, "#").substr(1), url, encoding);
  if (!rest.empty()) url.fragment = PercentEncode(rest.substr(1), kFragmentSet);
  return url;
}

std::string RemoveTabsAndNewlines(std::string_view input) {
  std::string cleaned(input);
  std::erase_if(cleaned, [](char c) { return c == '\t' || c == '\n' || c == '\r'; });
  return cleaned;
}

std::optional<std::string> TakeScheme(std::string_view& input) {
  const auto end = std::ranges::find_if_not(
      input, [](char c) { return IsAsciiAlphanumeric(c) || c == '+' || c == '-' || c == '.'; });
  if (end == input.end() || *end != ':' || !IsAsciiAlpha(input.front())) return std::nullopt;
  std::string scheme = ToAsciiLower(std::string_view(input.begin(), end));
  input.remove_prefix(scheme.size() + 1);
  return scheme;
}

std::string_view TakeAuthority(std::string_view& input, const UrlRecord& url) {
  return TakeUntil(input, url.IsSpecial() ? "/?#\\" : "/?#");
}

std::string_view TakeHost(std::string_view& authority) {
  size_t length = 0;
  for (bool in_brackets = false; length < authority.size() && (in_brackets || authority[length] != ':'); ++length) {
    in_brackets = authority[length] == '[' || (in_brackets && authority[length] != ']');
  }
  const std::string_view host = authority.substr(0, length);
  authority.remove_prefix(length);
  return host;
}

bool ParseHost(std::string_view host, UrlRecord& url) {
  const bool is_file = url.scheme == "file";
  std::optional<std::string> canonical = is_file && host.empty() ? "" : CanonicalizeHost(host, !url.IsSpecial());
  if (!canonical) return false;
  url.host = is_file && canonical == "localhost" ? "" : std::move(*canonical);
  return true;
}

bool ParsePort(std::string_view digits, UrlRecord& url) {
  if (digits.empty()) return true;
  uint16_t port = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), port);
  if (error != std::errc() || end != digits.end()) return false;
  url.port = port == url.DefaultPort() ? std::nullopt : std::optional(port);
  return true;
}

void ParsePathFromStart(std::string_view path, UrlRecord& url) {
  if (path.empty() && !url.IsSpecial() && url.host) return;
  TakeSlash(path, url);
  AppendSegments(path, url);
}

void ParseQuery(std::string_view query, UrlRecord& url, std::optional<Encoding> encoding) {
  if (!encoding || !url.IsSpecial() || url.scheme.starts_with("ws")) encoding = Encoding::Utf8();
  url.query.emplace();
  encoding->Encode(query, [&url](std::string_view bytes, bool is_reference) {
    AppendPercentEncoded(*url.query, bytes,
                         is_reference      ? kComponentSet
                         : url.IsSpecial() ? kSpecialQuerySet
                                           : kQuerySet);
  });
}

}  // namespace bulkhead::url_parser
