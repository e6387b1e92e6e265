#include "renderer_process/web/fetch/beacon.h"

#include <utility>
#include <variant>

#include "renderer_process/web/global_scope.h"

namespace bulkhead::web {

DomResult<bool> SendBeacon(GlobalScope& global, const std::string& url,
                           std::optional<Nullable<BodyOrStreamInit>> data) {
  std::optional<Url> parsed = global.ParseUrl(url);
  if (!parsed || !parsed->IsHttp()) return Fail(DomError::kTypeError, "A beacon needs an HTTP or HTTPS URL.");
  loader::Request request = {.url = *std::move(parsed), .method = "POST", .keepalive = true, .is_beacon = true};
  if (data && *data) {
    auto* init = std::get_if<BodyInit>(&**data);
    if (!init) return Fail(DomError::kTypeError, "A beacon's body cannot be a stream.");
    ExtractedBody body = ExtractedBody::From(std::move(*init));
    request.body = std::move(body.bytes);
    if (!body.content_type.empty()) request.headers.Append("Content-Type", body.content_type);
    if (!body.content_type.empty() && !IsCorsSafelistedRequestHeader("Content-Type", body.content_type))
      request.mode = loader::RequestMode::kCors;
  }
  if (global.IsDetached() || !global.Client()->Fetcher().HasRoomForKeepalive(request.body.size())) return false;
  global.Client()->Fetcher().SendReport(std::move(request));
  return true;
}

}  // namespace bulkhead::web
