#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/encoding.h"

namespace bulkhead {

// The parts of a URL, each already percent-encoded. https://url.spec.whatwg.org/#concept-url
struct UrlRecord {
  bool IsSpecial() const;
  std::optional<uint16_t> DefaultPort() const;

  std::string scheme;
  std::string username;
  std::string password;
  std::optional<std::string> host;
  std::optional<uint16_t> port;  // Absent when it is the scheme's default.
  std::string path;              // Each segment with its slash before it, unless the path is opaque.
  bool has_opaque_path = false;
  std::optional<std::string> query;
  std::optional<std::string> fragment;
};

// A valid URL. All text is UTF-8 on the way in, and ASCII on the way out.
class Url {
 public:
  // Chromium's limit on a URL that is sent to another process.
  static constexpr size_t kMaxLength = size_t{2} << 20;

  Url();  // about:blank

  // `encoding` is the document's, and applies only to the query. https://url.spec.whatwg.org/#concept-url-parser
  static std::optional<Url> Parse(std::string_view input, const Url* base = nullptr,
                                  std::optional<Encoding> encoding = {});
  // `path` is absolute.
  static Url FromFilePath(std::string_view path);

  bool operator==(const Url& other) const { return href_ == other.href_; }

  const std::string& Href() const { return href_; }
  std::string_view HrefWithoutFragment() const;

  const UrlRecord& Record() const { return record_; }
  const std::string& Scheme() const { return record_.scheme; }
  bool IsHttp() const { return Scheme() == "http" || Scheme() == "https"; }
  bool IsAboutBlank() const { return Scheme() == "about" && record_.path == "blank"; }
  const std::optional<std::string>& Query() const { return record_.query; }
  const std::optional<std::string>& Fragment() const { return record_.fragment; }
  // The scheme's default port if none is given, or else 0.
  uint16_t EffectivePort() const { return record_.port.value_or(record_.DefaultPort().value_or(0)); }

  // The attributes of the URL interface. A setter ignores a value that is not valid.
  // https://url.spec.whatwg.org/#url-class
  std::string Protocol() const { return record_.scheme + ':'; }
  const std::string& Username() const { return record_.username; }
  const std::string& Password() const { return record_.password; }
  std::string Host() const;  // With the port.
  std::string_view Hostname() const { return record_.host ? std::string_view(*record_.host) : std::string_view(); }
  std::string Port() const { return record_.port ? std::to_string(*record_.port) : std::string(); }
  const std::string& Pathname() const { return record_.path; }
  std::string Search() const;
  std::string Hash() const;

  void SetProtocol(std::string_view value);
  void SetUsername(std::string_view value);
  void SetPassword(std::string_view value);
  void SetHost(std::string_view value);
  void SetHostname(std::string_view value);
  void SetPort(std::string_view value);
  void SetPathname(std::string_view value);
  void SetSearch(std::string_view value);
  void SetHash(std::string_view value);

 private:
  explicit Url(UrlRecord record);

  bool CanHaveCredentialsOrPort() const { return !Hostname().empty() && Scheme() != "file"; }
  void SetHostAndPort(std::string_view value, bool allow_port);
  void Serialize();

  UrlRecord record_;
  std::string href_;
};

}  // namespace bulkhead
