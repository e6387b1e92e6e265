#include "network_service/http/site_root.h"

#include <algorithm>
#include <filesystem>

#include "base/files.h"
#include "base/http/mime_sniffing.h"
#include "base/url/percent_encoding.h"
#include "network_service/http/canned_transfer.h"

namespace bulkhead::network {
namespace {

namespace fs = std::filesystem;

CannedResponse Respond(int status, std::string status_text, std::string_view type, std::string body) {
  CannedResponse response = {{status, std::move(status_text), {}}, std::move(body)};
  response.head.headers.Append("Content-Type", type);
  response.head.headers.Append("Content-Length", std::to_string(response.body.size()));
  return response;
}

CannedResponse Refuse(int status, const std::string& reason) { return Respond(status, reason, "text/plain", reason); }

CannedResponse ServeFile(const fs::path& folder, const HttpRequest& request) {
  if (request.method != "GET" && request.method != "HEAD") return Refuse(405, "Method Not Allowed");
  // The URL parser has removed dot segments, but "..%2F" only becomes one now.
  const std::string relative = PercentDecode(request.url.Pathname());
  if (relative.contains('\0') || std::ranges::contains(fs::path(relative), "..")) return Refuse(404, "Not Found");
  fs::path path = folder.native() + relative;
  std::error_code error;
  if (fs::is_directory(path, error) && !relative.ends_with('/')) {
    CannedResponse redirect = Refuse(301, "Moved Permanently");
    Url location = request.url;
    location.SetPathname(location.Pathname() + '/');
    redirect.head.headers.Append("Location", location.Href());
    return redirect;
  }
  if (relative.ends_with('/')) path /= "index.html";
  if (!fs::is_regular_file(path, error)) return Refuse(404, "Not Found");
  std::expected<std::string, std::string> contents = ReadFile(path);
  if (!contents) return Refuse(403, "Forbidden");
  const std::string type = MimeTypeOfFile(path.native(), *contents);
  return Respond(200, "OK", type, std::move(*contents));
}

}  // namespace

std::unique_ptr<Transfer> StartSiteRootTransfer(const std::string& root, const HttpRequest& request,
                                                TransferClient& client) {
  if (root.empty() || request.url.Scheme() != "http" || request.url.Hostname().starts_with('.')) return nullptr;
  const fs::path folder = fs::path(root) / request.url.Hostname();
  if (std::error_code error; !fs::is_directory(folder, error)) return nullptr;
  CannedResponse response = ServeFile(folder, request);
  if (request.method == "HEAD") response.body.clear();
  return StartCannedTransfer(std::move(response), client);
}

}  // namespace bulkhead::network
