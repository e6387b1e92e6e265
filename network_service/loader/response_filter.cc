#include "network_service/loader/response_filter.h"

#include <cstdlib>

#include "base/http/mime_sniffing.h"
#include "base/http/mime_type.h"
#include "network_service/policy/cors.h"

namespace bulkhead::network {
namespace {

// https://fetch.spec.whatwg.org/#should-response-to-request-be-blocked-due-to-mime-type?
// https://fetch.spec.whatwg.org/#should-response-to-request-be-blocked-due-to-nosniff?
bool HasWrongType(proto::StartFetch::Destination destination, std::string_view type, const HttpHeaders& headers) {
  if (destination == proto::StartFetch::STYLE) return type != "text/css" && HasNoSniff(headers);
  if (destination != proto::StartFetch::SCRIPT || IsJavaScriptMimeType(type)) return false;
  return type.starts_with("audio/") || type.starts_with("image/") || type.starts_with("video/") || type == "text/csv" ||
         HasNoSniff(headers);
}

}  // namespace

std::expected<FilteredResponse, std::string> FilterResponse(const FetchRequest& request,
                                                            const HttpResponseHead& response) {
  FilteredResponse filtered;
  proto::ResponseHead& head = filtered.head;
  head.set_type(request.tainting);
  const bool is_opaque = request.tainting == proto::ResponseHead::OPAQUE;
  // Script would get to read this one, so not even its status may reach the renderer.
  if (is_opaque && request.destination == proto::StartFetch::EMPTY) {
    filtered.has_body = false;
    return filtered;
  }
  if (const std::optional<MimeType> type = MimeType::Extract(response.headers)) {
    head.set_mime_type(type->Essence());
    head.set_charset(type->Parameter("charset").value_or(""));
  }
  if (HasWrongType(request.destination, head.mime_type(), response.headers)) {
    return std::unexpected("net::ERR_BLOCKED_BY_RESPONSE (its MIME type is '" + head.mime_type() + "')");
  }
  head.set_url(request.http.url.Href());
  head.set_redirected(request.redirect_count > 0);
  head.set_status(response.status);
  if (is_opaque) return filtered;
  head.set_status_text(response.status_text);
  head.set_expected_size(std::strtoull(response.headers.Get("Content-Length").value_or("").c_str(), nullptr, 10));
  const bool is_cors = request.tainting == proto::ResponseHead::CORS;
  for (const auto& [name, value] :
       is_cors ? CorsExposedHeaders(response.headers, request.AsksForCredentials()) : response.headers) {
    if (IsForbiddenResponseHeader(name)) continue;
    proto::Header* header = head.add_headers();
    header->set_name(name);
    header->set_value(value);
  }
  return filtered;
}

}  // namespace bulkhead::network
