#include "renderer_process/loader/local_fetch.h"

#include <algorithm>
#include <format>

#include "base/url/data_url.h"
#include "base/url/origin.h"
#include "ipc/payload.h"

namespace bulkhead::loader {
namespace {

Response LocalResponse(const Request& request, const MimeType& type, std::string body) {
  Response response = {.url = request.url,
                       .status_text = "OK",
                       .mime_type = type.Essence(),
                       .charset = std::string(type.Parameter("charset").value_or("")),
                       .body = request.method == "HEAD" ? "" : std::move(body)};
  response.headers.Append("Content-Type", type.Serialize());
  return response;
}

// Gives the part of `bytes` that was asked for, and says which that is.
std::optional<std::string_view> TakeRange(std::string_view header, std::string_view bytes, Response& response) {
  const std::optional<ByteRange> range = ByteRange::Parse(header, /*allows_whitespace=*/true);
  if (!range) return std::nullopt;
  const uint64_t size = bytes.size();
  const uint64_t first = range->first ? *range->first : size - std::min(*range->last, size);
  if (first >= size) return std::nullopt;
  const uint64_t last = range->first ? std::min(range->last.value_or(size), size - 1) : size - 1;
  response.status = 206;
  response.status_text = "Partial Content";
  response.headers.Append("Content-Range", std::format("bytes {}-{}/{}", first, last, size));
  return bytes.substr(first, last + 1 - first);
}

FetchResult FetchFile(const Request& request, const BrowserPeer& browser) {
  proto::RendererToBrowser message;
  message.mutable_read_local_file()->set_url(request.url.Href());
  const auto reply = browser.Call(message);
  if (!reply) return std::unexpected("net::ERR_ABORTED");
  const proto::LocalFile& file = reply->message.local_file();
  if (!file.error().empty()) return std::unexpected(file.error());
  std::optional<std::string> body = ipc::ReadPayload(file.body(), reply->descriptors);
  if (!body) return std::unexpected("net::ERR_INSUFFICIENT_RESOURCES");
  return Response{
      .type = ResponseType::kOpaque, .url = request.url, .mime_type = file.mime_type(), .body = std::move(*body)};
}

}  // namespace

FetchResult FetchLocally(const Request& request, const Url& document_url, const BrowserPeer& browser) {
  if (request.url.Scheme() == "data") {
    std::optional<DataUrl> data = DataUrl::Process(request.url);
    if (!data) return std::unexpected("net::ERR_INVALID_URL");
    return LocalResponse(request, data->mime_type, std::move(data->body));
  }
  if (request.url.Scheme() != "file") return std::unexpected("net::ERR_UNKNOWN_URL_SCHEME");
  // Each file is an origin of its own, so a local page may embed another file but not read it.
  if (document_url.Scheme() != "file") return std::unexpected("net::ERR_ACCESS_DENIED (only a file may load files)");
  if (request.destination == Destination::kEmpty || request.mode != RequestMode::kNoCors) {
    return std::unexpected("net::ERR_ACCESS_DENIED (a page may embed files, but not read them)");
  }
  if (request.url.Href().size() > Url::kMaxLength) return std::unexpected("net::ERR_INVALID_URL");
  return FetchFile(request, browser);
}

FetchResult FetchBlob(const Request& request, const Url& document_url, const BlobUrlStore& store) {
  const auto found = store.find(request.url.HrefWithoutFragment());
  // An opaque origin has no name to compare, but nobody can guess its URLs either.
  const Origin origin = Origin::Of(request.url);
  const Origin reader = Origin::Of(document_url);
  if (found == store.end() || !(origin.IsOpaque() || reader.IsOpaque() || origin.IsSameOrigin(reader))) {
    return std::unexpected("net::ERR_FILE_NOT_FOUND (the object URL is revoked, or of another origin)");
  }
  if (request.method != "GET") return std::unexpected("net::ERR_METHOD_NOT_SUPPORTED");
  const BlobData& blob = found->second;
  Response response = {.url = request.url, .status_text = "OK"};
  const std::optional<std::string> range = request.headers.Get("Range");
  const std::optional<std::string_view> bytes = range ? TakeRange(*range, blob.bytes, response) : blob.bytes;
  if (!bytes) return std::unexpected("net::ERR_REQUEST_RANGE_NOT_SATISFIABLE");
  response.body = *bytes;
  if (const std::optional<MimeType> type = MimeType::Parse(blob.type)) {
    response.mime_type = type->Essence();
    response.charset = type->Parameter("charset").value_or("");
  }
  response.headers.Append("Content-Length", std::to_string(bytes->size()));
  response.headers.Append("Content-Type", blob.type);
  return response;
}

}  // namespace bulkhead::loader
