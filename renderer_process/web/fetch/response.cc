#include "renderer_process/web/fetch/response.h"

#include <algorithm>
#include <array>
#include <utility>

#include "renderer_process/web/global_scope.h"

namespace bulkhead::web {
namespace {

// https://fetch.spec.whatwg.org/#null-body-status
bool IsNullBodyStatus(int status) { return std::ranges::contains(std::array{101, 103, 204, 205, 304}, status); }

bool IsReasonPhraseUnit(char16_t unit) { return unit == '\t' || (unit >= 0x20 && unit <= 0xFF && unit != 0x7F); }

}  // namespace

DomResult<Response*> Response::Create(std::optional<Nullable<BodyOrStreamInit>> body, const ResponseInit& init) {
  if (!body || !*body) return WithBody(std::nullopt, init);
  if (IsNullBodyStatus(init.status)) return Fail(DomError::kTypeError, "This status cannot have a body.");
  return WithBody(std::nullopt, init).and_then([&](Response* response) {
    return response->SetBody(std::move(**body)).transform([response] { return response; });
  });
}

// https://fetch.spec.whatwg.org/#initialize-a-response
DomResult<Response*> Response::WithBody(std::optional<ExtractedBody> body, const ResponseInit& init) {
  if (init.status < 200 || init.status > 599) return Fail(DomError::kRangeError, "The status is outside [200, 599].");
  if (!std::ranges::all_of(init.status_text, IsReasonPhraseUnit))
    return Fail(DomError::kTypeError, "Invalid statusText");
  if (body && IsNullBodyStatus(init.status)) return Fail(DomError::kTypeError, "This status cannot have a body.");
  Headers& headers = *Make<Headers>(Headers::Guard::kResponse);
  if (init.headers) {
    if (const DomResult<void> filled = headers.Fill(init.headers->pairs); !filled)
      return std::unexpected(filled.error());
  }
  auto* response = Make<Response>(Summary{.status = init.status, .status_text = init.status_text}, headers);
  if (body) response->SetBody(*std::move(body));
  return response;
}

Response& Response::Error() {
  return *Make<Response>(Summary{.type = "error"}, *Make<Headers>(Headers::Guard::kImmutable));
}

DomResult<Response*> Response::Redirect(ScriptRealm& realm, const std::string& url, std::optional<uint16_t> status) {
  const std::optional<Url> location = realm.Global().ParseUrl(url);
  if (!location) return Fail(DomError::kTypeError, "Failed to parse URL from " + url);
  const uint16_t code = status.value_or(302);
  if (!std::ranges::contains(std::array{301, 302, 303, 307, 308}, code)) {
    return Fail(DomError::kRangeError, "Invalid status code");
  }
  HttpHeaders list;
  list.Append("Location", location->Href());
  return Make<Response>(Summary{.status = code}, *Make<Headers>(Headers::Guard::kImmutable, std::move(list)));
}

Response& Response::FromNetwork(const loader::Response& response, Body* body) {
  Summary summary{.type = std::array{"basic", "cors", "opaque", "opaqueredirect"}[std::to_underlying(response.type)]};
  if (response.type != loader::ResponseType::kOpaque) summary.url = response.url.HrefWithoutFragment();
  if (response.type == loader::ResponseType::kOpaque || response.type == loader::ResponseType::kOpaqueRedirect) {
    return *Make<Response>(std::move(summary), *Make<Headers>(Headers::Guard::kImmutable));
  }
  summary.redirected = response.redirected;
  summary.status = response.status;
  summary.status_text = DomString::FromLatin1(response.status_text);
  return *Make<Response>(std::move(summary), *Make<Headers>(Headers::Guard::kImmutable, response.headers),
                         Contents{.body = IsNullBodyStatus(response.status) ? nullptr : body});
}

DomResult<Response*> Response::Clone() {
  return ShareBody().transform(
      [this](Contents contents) { return Make<Response>(summary_, GetHeaders().Clone(), contents); });
}

}  // namespace bulkhead::web
