#include "network_service/loader/fetch_job.h"

#include "base/ascii.h"
#include "base/http/mime_sniffing.h"
#include "network_service/loader/response_filter.h"
#include "network_service/policy/cors.h"
#include "network_service/policy/opaque_response_blocking.h"

namespace bulkhead::network {
namespace {

bool IsRedirectStatus(int status) { return (status >= 301 && status <= 303) || status == 307 || status == 308; }

std::string CorsError(const std::string& reason) { return "net::ERR_FAILED (CORS: " + reason + ")"; }

}  // namespace

FetchJob::FetchJob(NetworkContext& context, FetchRequest request, FetchSink& sink)
    : context_(context), request_(std::move(request)), sink_(&sink) {}

void FetchJob::Start() {
  if (std::optional<std::string> error = request_.Admit()) return End(std::move(*error));
  const std::optional<HttpRequest> preflight = request_.Preflight(context_.UserAgent());
  in_preflight_ = preflight.has_value();
  preflight ? Send(*preflight) : SendRequest();
}

void FetchJob::SendRequest() {
  HttpRequest request = request_.ToHttp(context_.UserAgent());
  if (const std::optional<CookieAccess> access = request_.AccessToCookies()) {
    const std::string cookies = context_.Cookies().Retrieve(request.url, *access);
    if (!cookies.empty()) request.headers.Append("Cookie", cookies);
  }
  Send(request);
}

void FetchJob::Send(const HttpRequest& request) {
  auto transfer = context_.StartTransfer(request, *this);
  if (!transfer) return End(std::move(transfer.error()));
  transfer_ = std::move(*transfer);
}

// https://fetch.spec.whatwg.org/#http-fetch
void FetchJob::OnHead(HttpResponseHead head) {
  const std::optional<CookieAccess> access = in_preflight_ ? std::nullopt : request_.AccessToCookies();
  for (const auto& [name, value] : head.headers) {
    if (access && EqualsIgnoringAsciiCase(name, "Set-Cookie"))
      context_.Cookies().Store(value, request_.http.url, *access);
  }
  if (request_.tainting == proto::ResponseHead::CORS) {
    const auto refusal = CheckCors(head.headers, request_.SerializedOrigin(), request_.AsksForCredentials());
    if (refusal) return End(CorsError(*refusal));
  }
  if (in_preflight_) return OnPreflightHead(head);
  const std::optional<std::string> location = head.headers.Get("Location");
  if (IsRedirectStatus(head.status) && location) return OnRedirectHead(head, *location);
  OnFinalHead(std::move(head));
}

void FetchJob::OnPreflightHead(const HttpResponseHead& head) {
  if (head.status > 299) return End(CorsError("the preflight got status " + std::to_string(head.status)));
  const auto refusal = CheckPreflight(head.headers, request_.http.method, CorsUnsafeHeaderNames(request_.http.headers),
                                      request_.AsksForCredentials());
  if (refusal) return End(CorsError(*refusal));
  in_preflight_ = false;
  SendRequest();
}

void FetchJob::OnRedirectHead(const HttpResponseHead& response, const std::string& location) {
  if (request_.redirect == proto::StartFetch::ERROR) return End("net::ERR_FAILED (a redirect was not allowed)");
  if (request_.redirect == proto::StartFetch::MANUAL) {
    proto::ResponseHead head;
    head.set_type(proto::ResponseHead::OPAQUE_REDIRECT);
    head.set_url(request_.http.url.Href());
    sink_->OnResponse(std::move(head));
    return End("");
  }
  const FilteredResponse filtered = FilterResponse(request_, response).value_or(FilteredResponse{});
  request_.referrer_policy = ReferrerPolicyOf(response.headers).value_or(request_.referrer_policy);
  if (std::optional<std::string> error = request_.FollowRedirect(response.status, location))
    return End(std::move(*error));
  sink_->OnRedirect(request_.http.url, filtered.head);
  Start();
}

void FetchJob::OnFinalHead(HttpResponseHead head) {
  std::expected<FilteredResponse, std::string> filtered = FilterResponse(request_, head);
  if (!filtered) return End(std::move(filtered.error()));
  decoder_ = ContentDecoder::For(head.headers);
  const bool is_opaque = request_.tainting == proto::ResponseHead::OPAQUE;
  if (request_.is_navigation ? NeedsSniffing(head.headers)
                             : is_opaque && filtered->has_body && !IsPlainlyEmbeddable(head.headers)) {
    held_head_ = {std::move(filtered->head), std::move(head.headers), {}};
    return;
  }
  sink_->OnResponse(std::move(filtered->head));
  if (!filtered->has_body) End("");
}

bool FetchJob::OnData(std::string_view bytes) {
  if (stalled_) return false;
  if (Pump(bytes) && stalled_) {
    backlog_ = bytes;
    backlog_used_ = 0;
  }
  return true;
}

bool FetchJob::Pump(std::string_view& input) {
  while (!(stalled_ = sink_->IsFull())) {
    const std::optional<std::string_view> piece = decoder_->Next(input);
    if (!piece) return End("net::ERR_CONTENT_DECODING_FAILED"), false;
    if (piece->empty()) break;
    if (!held_head_) {
      sink_->OnBody(*piece);
    } else if (held_head_->body_start.append(*piece).size() >= kSniffLength && !ReleaseHeldHead()) {
      return false;
    }
  }
  return true;
}

bool FetchJob::ReleaseHeldHead() {
  HeldHead held = *std::exchange(held_head_, std::nullopt);
  if (request_.is_navigation) {
    held.filtered.set_mime_type(ComputeMimeType(held.headers, held.body_start));
  } else if (ShouldBlockOpaqueResponse(held.headers, held.body_start)) {
    return End("net::ERR_BLOCKED_BY_ORB"), false;
  }
  sink_->OnResponse(std::move(held.filtered));
  sink_->OnBody(held.body_start);
  return true;
}

void FetchJob::Resume() {
  if (!stalled_) return;
  std::string_view input = std::string_view(backlog_).substr(backlog_used_);
  if (!Pump(input)) return;
  backlog_used_ = backlog_.size() - input.size();
  if (stalled_) return;
  transfer_result_ ? OnEnd(*transfer_result_) : transfer_->Resume();
}

void FetchJob::OnEnd(std::string error) {
  if (stalled_) {
    transfer_result_ = std::move(error);
  } else if (!held_head_ || ReleaseHeldHead()) {
    End(std::move(error));
  }
}

void FetchJob::End(std::string error) {
  transfer_.reset();
  stalled_ = false;
  sink_->OnEnd(std::move(error));
}

}  // namespace bulkhead::network
