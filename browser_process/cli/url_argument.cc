#include "browser_process/cli/url_argument.h"

#include <filesystem>

#include "base/ascii.h"
#include "base/http/mime_sniffing.h"
#include "base/url/url_parser.h"

namespace bulkhead::browser {
namespace {

std::unexpected<Refusal> BadUrl(const std::string& argument, const std::string& reason) {
  return std::unexpected(Refusal{ExitStatus::kWrongUsage, "'" + argument + "' " + reason});
}

// "example.com/a" and "localhost:8000" do. "page.html" and "docs/intro" are files that are not there.
bool LooksLikeAddress(std::string_view argument) {
  std::string_view port = TakeUntil(argument, "/?#");
  const std::string_view host = url_parser::TakeHost(port);
  if (host.empty() || host.starts_with('.') || host.contains(' ')) return false;
  if (!port.empty()) return port.size() > 1 && IsAsciiDigit(port[1]);
  return host == "localhost" || host.starts_with('[') || (host.contains('.') && MimeTypeOfExtension(host).empty());
}

// A '#' or a '?' is part of the name if there is such a file, and otherwise starts a fragment or a query.
std::optional<Url> UrlOfFile(const std::string& argument) {
  std::error_code error;
  size_t end = argument.size();
  while (!std::filesystem::exists(argument.substr(0, end), error)) {
    end = argument.substr(0, end).find_last_of("#?");
    if (end == std::string::npos) return std::nullopt;
  }
  // Links in the folders are followed first, since a URL takes ".." to mean less than a path does.
  const std::filesystem::path path = std::filesystem::absolute(argument.substr(0, end), error);
  const Url url =
      Url::FromFilePath((std::filesystem::weakly_canonical(path.parent_path(), error) / path.filename()).native());
  return Url::Parse(argument.substr(end), &url);
}

std::expected<Url, Refusal> ResolveArgument(const std::string& argument) {
  if (std::optional<Url> url = UrlOfFile(argument)) return std::move(*url);
  std::string_view rest = TrimAsciiWhitespace(argument);
  const bool is_address = LooksLikeAddress(rest);
  const std::optional<std::string> scheme = url_parser::TakeScheme(rest);
  const bool is_known = scheme == "http" || scheme == "https" || scheme == "file" || scheme == "data" ||
                        scheme == "about" || scheme == "bulkhead" || scheme == "chrome";
  if (is_known || is_address || argument.empty()) {
    std::optional<Url> url = Url::Parse(is_known ? argument : "http://" + argument);
    if (!url) return BadUrl(argument, "is not a valid URL");
    if (url->Scheme() == "about" && !url->IsAboutBlank())
      return BadUrl(argument, "is no page: about:blank is the only one");
    return std::move(*url);
  }
  if (scheme) return BadUrl(argument, "has a scheme that cannot be loaded: use http, https, file or data");
  return std::unexpected(Refusal{ExitStatus::kPageFailed, argument + ": net::ERR_FILE_NOT_FOUND (no such file)"});
}

}  // namespace

std::expected<NavigationRequest, Refusal> InterpretUrlArgument(const std::string& argument) {
  return ResolveArgument(argument).transform([](Url url) {
    const bool is_program = url.Scheme() == "file" && ToAsciiLower(url.Pathname()).ends_with(".js");
    return NavigationRequest{.url = std::move(url), .is_program = is_program};
  });
}

}  // namespace bulkhead::browser
