#include "base/url/url.h"

#include "base/ascii.h"
#include "base/url/percent_encoding.h"
#include "base/url/url_parser.h"

namespace bulkhead {

std::optional<uint16_t> UrlRecord::DefaultPort() const {
  if (scheme == "http" || scheme == "ws") return 80;
  if (scheme == "https" || scheme == "wss") return 443;
  if (scheme == "ftp") return 21;
  return std::nullopt;
}

bool UrlRecord::IsSpecial() const { return DefaultPort() || scheme == "file"; }

Url::Url() : href_("about:blank") {
  record_.scheme = "about";
  record_.path = "blank";
  record_.has_opaque_path = true;
}

Url::Url(UrlRecord record) : record_(std::move(record)) { Serialize(); }

std::optional<Url> Url::Parse(std::string_view input, const Url* base, std::optional<Encoding> encoding) {
  std::optional<UrlRecord> record = url_parser::Parse(input, base ? &base->record_ : nullptr, encoding);
  return record ? std::optional(Url(std::move(*record))) : std::nullopt;
}

Url Url::FromFilePath(std::string_view path) { return *Parse("file://" + PercentEncode(path, kPathSet.With("%\\|"))); }

// https://url.spec.whatwg.org/#concept-url-serializer
void Url::Serialize() {
  href_.assign(record_.scheme).append(":");
  if (record_.host) {
    href_ += "//";
    href_ += record_.username;
    if (!record_.password.empty()) href_.append(":").append(record_.password);
    if (!record_.username.empty() || !record_.password.empty()) href_ += '@';
    href_ += Host();
  } else if (!record_.has_opaque_path && record_.path.starts_with("//")) {
    href_ += "/.";  // Or the path's start would be read back as a host.
  }
  href_ += record_.path;
  if (record_.query) href_.append("?").append(*record_.query);
  if (record_.fragment) href_.append("#").append(*record_.fragment);
}

std::string_view Url::HrefWithoutFragment() const {
  return std::string_view(href_).substr(0, href_.size() - (record_.fragment ? record_.fragment->size() + 1 : 0));
}

std::string Url::Host() const { return record_.port ? *record_.host + ':' + Port() : std::string(Hostname()); }
std::string Url::Search() const { return record_.query && !record_.query->empty() ? '?' + *record_.query : ""; }
std::string Url::Hash() const { return record_.fragment && !record_.fragment->empty() ? '#' + *record_.fragment : ""; }

void Url::SetProtocol(std::string_view value) {
  const std::string cleaned = url_parser::RemoveTabsAndNewlines(value) + ':';
  std::string_view input = cleaned;
  const std::optional<std::string> scheme = url_parser::TakeScheme(input);
  if (!scheme) return;
  UrlRecord changed = record_;
  changed.scheme = *scheme;
  if (changed.IsSpecial() != record_.IsSpecial() || (Scheme() == "file" && Hostname().empty())) return;
  if (scheme == "file" && (!Username().empty() || !Password().empty() || record_.port)) return;
  if (changed.port == changed.DefaultPort()) changed.port.reset();
  *this = Url(std::move(changed));
}

void Url::SetUsername(std::string_view value) {
  if (CanHaveCredentialsOrPort()) record_.username = PercentEncode(value, kUserinfoSet);
  Serialize();
}

void Url::SetPassword(std::string_view value) {
  if (CanHaveCredentialsOrPort()) record_.password = PercentEncode(value, kUserinfoSet);
  Serialize();
}

void Url::SetHost(std::string_view value) { SetHostAndPort(value, true); }
void Url::SetHostname(std::string_view value) { SetHostAndPort(value, false); }

void Url::SetHostAndPort(std::string_view value, bool allow_port) {
  if (record_.has_opaque_path) return;
  const std::string cleaned = url_parser::RemoveTabsAndNewlines(value);
  std::string_view input = cleaned;
  std::string_view port = url_parser::TakeAuthority(input, record_);
  const std::string_view host = url_parser::TakeHost(port);
  if (!port.empty() && (!allow_port || host.empty() || Scheme() == "file")) return;
  if (host.empty() && (!Username().empty() || !Password().empty() || record_.port)) return;
  if (!url_parser::ParseHost(host, record_)) return;
  if (port.size() > 1) SetPort(port.substr(1));
  Serialize();
}

void Url::SetPort(std::string_view value) {
  if (!CanHaveCredentialsOrPort()) return;
  if (value.empty()) record_.port.reset();
  const std::string cleaned = url_parser::RemoveTabsAndNewlines(value);
  url_parser::ParsePort(cleaned.substr(0, cleaned.find_first_not_of("0123456789")), record_);
  Serialize();
}

void Url::SetPathname(std::string_view value) {
  if (record_.has_opaque_path) return;
  record_.path.clear();
  url_parser::ParsePathFromStart(url_parser::RemoveTabsAndNewlines(value), record_);
  Serialize();
}

void Url::SetSearch(std::string_view value) {
  record_.query.reset();
  if (!value.empty()) {
    url_parser::ParseQuery(url_parser::RemoveTabsAndNewlines(value.substr(value.starts_with('?'))), record_);
  }
  Serialize();
}

void Url::SetHash(std::string_view value) {
  record_.fragment.reset();
  if (!value.empty()) {
    record_.fragment =
        PercentEncode(url_parser::RemoveTabsAndNewlines(value.substr(value.starts_with('#'))), kFragmentSet);
  }
  Serialize();
}

}  // namespace bulkhead
