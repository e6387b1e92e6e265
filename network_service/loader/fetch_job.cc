#include "network_service/loader/fetch_job.h"

#include <array>

#include "base/ascii.h"
#include "base/base64.h"
#include "base/http/mime_sniffing.h"
#include "network_service/http/canned_transfer.h"
#include "network_service/http/net_errors.h"
#include "network_service/loader/response_filter.h"
#include "network_service/policy/cors.h"
#include "network_service/policy/opaque_response_blocking.h"

namespace bulkhead::network {
namespace {

bool IsRedirectStatus(int status) { return (status >= 301 && status <= 303) || status == 307 || status == 308; }

std::string CorsError(const std::string& reason) { return "net::ERR_FAILED (CORS: " + reason + ")"; }

// Absent unless it is a challenge, in the one scheme that we speak. https://www.rfc-editor.org/rfc/rfc7617
std::optional<std::string> BasicRealmOf(const HttpResponseHead& head) {
  if (head.status != 401 && head.status != 407) return std::nullopt;
  const std::string challenges =
      head.headers.Get(head.status == 401 ? "WWW-Authenticate" : "Proxy-Authenticate").value_or("");
  const size_t start = ToAsciiLower(challenges).find("basic");
  if (start == std::string::npos) return std::nullopt;
  const std::vector<std::string_view> quoted = Split(std::string_view(challenges).substr(start), '"');
  return quoted.size() > 1 ? std::string(quoted[1]) : "";
}

std::string_view ResourceTypeOf(const FetchRequest& request) {
  if (request.is_navigation) return "Document";
  return request.is_xhr ? "XHR" : std::array{"Fetch", "Script", "Stylesheet", "Image", "Font"}.at(request.destination);
}

}  // namespace

FetchJob::FetchJob(NetworkContext& context, FetchRequest request, FetchSink& sink)
    : context_(context),
      request_(std::move(request)),
      sink_(&sink),
      watch_(context.Traffic().Watch(request_.frame_id, request_.navigation_id)) {
  // To DevTools a WebSocket is no request, and cannot be paused or answered.
  if (watch_ && request_.http.is_websocket)
    request_.http.ignores_certificate_errors = std::exchange(watch_, nullptr)->Rules().ignores_certificate_errors();
}

void FetchJob::SendOnSocket(WebSocketOpcode opcode, std::string_view payload) {
  if (transfer_) transfer_->Send(opcode, payload);
}

void FetchJob::Start() {
  transfer_.reset();
  if (watch_ && watch_->Rules().bypasses_cache()) request_.cache = proto::StartFetch::RELOAD;
  std::optional<std::string> error = request_.Admit();
  wire_ = request_.ToHttp(context_.UserAgent());
  if (watch_) watch_->WillSend(wire_, ResourceTypeOf(request_));
  if (error) return End(std::move(*error));
  if (!watch_ || !watch_->Rules().pauses()) return SendPreflightOrRequest();
  watch_->Pause(std::bind_front(&FetchJob::OnDecision, this));
}

void FetchJob::OnDecision(const proto::RequestDecision& decision, std::string body) {
  if (!decision.error().empty()) return End(decision.error());
  HttpHeaders headers;
  for (const proto::Header& header : decision.headers()) headers.Append(header.name(), header.value());
  // They told of the body as it was first sent, and this one is plain.
  for (const char* name : {"Content-Encoding", "Transfer-Encoding"}) headers.Remove(name);
  if (decision.status()) {
    HttpResponseHead head = {static_cast<int>(decision.status()), decision.status_text(), std::move(headers)};
    transfer_ = StartCannedTransfer({std::move(head), std::move(body)}, *this);
    return;
  }
  headers.Remove("Content-Length");
  if (decision.replaces_headers()) wire_.headers = std::move(headers);
  if (!decision.url().empty()) wire_.url = Url::Parse(decision.url()).value();
  if (!decision.method().empty()) wire_.method = decision.method();
  if (decision.has_body()) wire_.body = std::make_shared<const std::string>(std::move(body));
  SendPreflightOrRequest();
}

void FetchJob::SendPreflightOrRequest() {
  if (watch_ && watch_->Rules().is_offline()) return End("net::ERR_INTERNET_DISCONNECTED");
  const std::optional<HttpRequest> preflight = request_.Preflight(context_.UserAgent());
  const std::optional<CacheAccess> access = preflight ? AccessToPreflights() : std::nullopt;
  in_preflight_ = preflight && !(access && context_.Preflights().Has(*preflight, *access, WallNow()));
  in_preflight_ ? Send(*preflight) : SendRequest();
}

std::optional<CacheAccess> FetchJob::AccessToPreflights() const {
  return watch_ && watch_->Rules().bypasses_cache() ? std::nullopt : request_.AccessToCache();
}

void FetchJob::SendRequest() {
  HttpRequest request = wire_;
  if (const std::optional<CookieAccess> access = request_.AccessToCookies()) {
    const std::string cookies = context_.Cookies().Retrieve(request.url, *access);
    if (!cookies.empty()) request.headers.Set("Cookie", cookies);
    const auto& known = context_.Credentials();
    const auto credentials = known.empty() ? known.end() : known.find(Origin::Of(request.url).Serialize());
    if (credentials != known.end() && !request.headers.Has("Authorization")) {
      request.headers.Append("Authorization", "Basic " + Base64Encode(credentials->second));
    }
  }
  Send(std::move(request));
}

void FetchJob::Send(HttpRequest request) {
  request.ignores_certificate_errors |= watch_ && watch_->Rules().ignores_certificate_errors();
  auto transfer =
      context_.StartTransfer(std::move(request), in_preflight_ ? std::nullopt : request_.AccessToCache(), *this);
  if (!transfer) return End(std::move(transfer.error()));
  transfer_ = std::move(*transfer);
}

// With no answer, the request goes once more without credentials, and the page gets that refusal.
bool FetchJob::AskForCredentials(bool for_proxy, const std::string& realm) {
  if (!may_ask_for_credentials_ || !watch_ || !watch_->Rules().asks_for_credentials()) return false;
  if (!for_proxy && (in_preflight_ || !request_.AccessToCookies())) return false;
  transfer_.reset();
  watch_->AskForCredentials(
      for_proxy, realm, [this, for_proxy](const proto::RequestDecision& decision, const std::string&) {
        const std::string asker = for_proxy ? NetworkContext::kProxy : Origin::Of(wire_.url).Serialize();
        context_.Credentials().erase(asker);
        may_ask_for_credentials_ = decision.has_credentials();
        if (decision.has_credentials()) context_.Credentials()[asker] = decision.credentials();
        SendPreflightOrRequest();
      });
  return true;
}

// https://fetch.spec.whatwg.org/#http-fetch
void FetchJob::OnHead(HttpResponseHead head) {
  const std::optional<CookieAccess> access = in_preflight_ ? std::nullopt : request_.AccessToCookies();
  for (const auto& [name, value] : head.headers) {
    if (access && EqualsIgnoringAsciiCase(name, "Set-Cookie")) context_.Cookies().Store(value, wire_.url, *access);
  }
  const std::optional<std::string> realm = BasicRealmOf(head);
  if (realm && AskForCredentials(head.status == 407, *realm)) return;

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
  if (const std::optional<CacheAccess> access = AccessToPreflights())
    context_.Preflights().Add(request_.Preflight(context_.UserAgent()).value(), *access, head.headers, WallNow());
  in_preflight_ = false;
  SendRequest();
}

void FetchJob::OnRedirectHead(const HttpResponseHead& response, const std::string& location) {
  if (watch_) watch_->OnResponse(response, *transfer_, /*is_followed=*/request_.redirect == proto::StartFetch::FOLLOW);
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
  if (watch_) watch_->OnResponse(head, *transfer_, /*is_followed=*/false);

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
    if (watch_) watch_->OnBody(*piece);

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
  if (error == kProxyWantsCredentials && AskForCredentials(/*for_proxy=*/true, "")) return;

  if (stalled_) {
    transfer_result_ = std::move(error);
  } else if (!held_head_ || ReleaseHeldHead()) {
    End(std::move(error));
  }
}

void FetchJob::End(std::string error) {
  transfer_.reset();
  stalled_ = false;
  if (watch_) watch_->OnEnd(error);
  sink_->OnEnd(std::move(error));
}

}  // namespace bulkhead::network
