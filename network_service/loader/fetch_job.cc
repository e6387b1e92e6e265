#include "network_service/loader/fetch_job.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <vector>

#include "base/ascii.h"
#include "base/base64.h"
#include "base/http/mime_sniffing.h"
#include "base/url/percent_encoding.h"
#include "network_service/http/canned_transfer.h"
#include "network_service/http/net_errors.h"
#include "network_service/loader/fetch_timing.h"
#include "network_service/loader/response_filter.h"
#include "network_service/policy/cors.h"
#include "network_service/policy/opaque_response_blocking.h"

namespace bulkhead::network {
namespace {

bool IsRedirectStatus(int status) { return (status >= 301 && status <= 303) || status == 307 || status == 308; }

// libcurl lets several through only if they are the same.
std::string_view LocationOf(const HttpResponseHead& head) {
  return std::ranges::find_if(head.headers,
                              [](const HttpHeader& header) { return EqualsIgnoringAsciiCase(header.name, "Location"); })
      ->value;
}

bool IncludesCredentials(const Url& url) { return !url.Username().empty() || !url.Password().empty(); }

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
  if (request.is_event_source) return "EventSource";
  return request.is_xhr ? "XHR" : std::array{"Fetch", "Script", "Stylesheet", "Image", "Font"}.at(request.destination);
}

HttpResponseHead HeadIn(const proto::RequestDecision& decision) {
  HttpResponseHead head = {static_cast<int>(decision.status()), decision.status_text(), {}};
  for (const proto::Header& header : decision.headers()) head.headers.Append(header.name(), header.value());
  // They told of the body as it was first sent, and a client's is plain.
  for (const char* name : {"Content-Encoding", "Transfer-Encoding"}) head.headers.Remove(name);
  return head;
}

}  // namespace

FetchJob::FetchJob(NetworkContext& context, FetchRequest request, FetchSink& sink)
    : context_(context), request_(std::move(request)), sink_(&sink) {
  if (request_.http.is_websocket) {
    socket_watch_ = context.Traffic().WatchSocket(request_.frame_id);
  } else {
    watch_ = context.Traffic().Watch(request_.frame_id, request_.navigation_id);
  }
}

void FetchJob::SendOnSocket(WebSocketOpcode opcode, std::string_view payload) {
  if (socket_watch_) socket_watch_->OnMessage(/*is_sent=*/true, opcode, payload);
  if (transfer_) transfer_->Send(opcode, payload);
}

void FetchJob::Start() {
  transfer_.reset();
  if (watch_ && watch_->Rules().bypasses_cache()) request_.cache = proto::StartFetch::RELOAD;
  std::optional<std::string> error = request_.Admit();
  wire_ = request_.ToHttp(context_.UserAgent());
  if (request_.reports_upload) wire_.on_sent = [this](uint64_t count) { sink_->OnSent(count); };
  was_challenged_ = false;
  hop_start_ = Clock::now();
  if (watch_) watch_->WillSend(wire_, ResourceTypeOf(request_));
  if (socket_watch_) socket_watch_->WillConnect(wire_);
  if (error) return End(std::move(*error));
  if (!watch_ || !watch_->Rules().pauses()) return SendPreflightOrRequest();
  watch_->Pause(Cookies(), std::bind_front(&FetchJob::OnDecision, this));
}

void FetchJob::OnDecision(const proto::RequestDecision& decision, std::string body) {
  if (!decision.error().empty()) return End(decision.error());
  if (decision.status()) {
    transfer_ = StartCannedTransfer({HeadIn(decision), std::move(body)}, *this);
    return;
  }
  pauses_response_ = decision.has_pauses_response() ? decision.pauses_response() : watch_->Rules().pauses_responses();
  HttpHeaders headers = HeadIn(decision).headers;
  headers.Remove("Content-Length");
  // Clients hand back the cookies that they were shown, which must not follow the request to another URL.
  if (headers.Get("Cookie") == Cookies()) headers.Remove("Cookie");
  if (decision.replaces_headers()) wire_.headers = std::move(headers);
  if (!decision.url().empty()) wire_.url = Url::Parse(decision.url()).value();
  if (!decision.method().empty()) wire_.method = decision.method();
  if (decision.has_body()) wire_.body = std::make_shared<const std::string>(std::move(body));
  SendPreflightOrRequest();
}

void FetchJob::OnResponseDecision(const proto::RequestDecision& decision, std::string body) {
  if (!decision.error().empty() || (decision.status() && decision.has_body()))
    return OnDecision(decision, std::move(body));
  static_cast<HeldTransfer&>(*transfer_).Release(decision.status() ? std::optional(HeadIn(decision)) : std::nullopt);
}

std::string FetchJob::Cookies() const {
  const std::optional<CookieAccess> access = request_.AccessToCookies();
  return access ? context_.Cookies().Retrieve(wire_.url, *access) : "";
}

void FetchJob::SendPreflightOrRequest() {
  if ((watch_ && watch_->Rules().is_offline()) || (socket_watch_ && socket_watch_->Rules().is_offline()))
    return End("net::ERR_INTERNET_DISCONNECTED");
  const std::optional<HttpRequest> preflight = request_.Preflight(context_.UserAgent());
  const std::optional<CacheAccess> access = preflight ? AccessToPreflights() : std::nullopt;
  const HttpHeaders* earlier = access ? context_.Preflights().Find(*preflight, *access, WallNow()) : nullptr;
  in_preflight_ = preflight && (!earlier || CheckPermissions(*earlier));
  in_preflight_ ? Send(*preflight) : SendRequest();
}

std::optional<std::string> FetchJob::CheckPermissions(const HttpHeaders& preflight_response) const {
  return CheckPreflight(preflight_response, request_.http.method, CorsUnsafeHeaderNames(request_.http.headers),
                        request_.AsksForCredentials());
}

std::optional<CacheAccess> FetchJob::AccessToPreflights() const {
  return watch_ && watch_->Rules().bypasses_cache() ? std::nullopt : request_.AccessToCache();
}

void FetchJob::SendRequest() {
  HttpRequest request = wire_;
  if (request_.AccessToCookies()) {
    const std::string cookies = Cookies();
    if (!cookies.empty()) request.headers.Set("Cookie", cookies);
    const auto& known = context_.Credentials();
    const auto credentials = known.empty() ? known.end() : known.find(Origin::Of(request.url).Serialize());
    // A URL's own are used once the server asks, in place of those that we know.
    const bool awaits_challenge = !was_challenged_ && IncludesCredentials(request.url);
    if (credentials != known.end() && !awaits_challenge && !request.headers.Has("Authorization")) {
      request.headers.Append("Authorization", "Basic " + Base64Encode(credentials->second));
    }
  }
  if (watch_) watch_->DidSend(request);
  if (socket_watch_) socket_watch_->DidSendHandshake(request);
  Send(std::move(request));
}

void FetchJob::Send(HttpRequest request) {
  request.ignores_certificate_errors |= watch_ && watch_->Rules().ignores_certificate_errors();
  // On its way here, the response passes the slow link first, and then the client that wants to see it.
  std::vector<std::unique_ptr<RelayedTransfer>> relays;
  const auto receiver = [&]() -> TransferClient& {
    return relays.empty() ? static_cast<TransferClient&>(*this) : relays.back()->Inlet();
  };
  if (pauses_response_ && !in_preflight_) {
    relays.push_back(std::make_unique<HeldTransfer>(receiver(), [this](const HttpResponseHead& head) {
      watch_->PauseResponse(head, static_cast<HeldTransfer&>(*transfer_),
                            std::bind_front(&FetchJob::OnResponseDecision, this));
    }));
  }
  if (std::shared_ptr<SlowLink> link = watch_ ? watch_->Link() : nullptr)
    relays.push_back(
        std::make_unique<ThrottledTransfer>(std::move(link), request.body ? request.body->size() : 0, receiver()));
  auto transfer =
      context_.StartTransfer(std::move(request), in_preflight_ ? std::nullopt : request_.AccessToCache(), receiver());
  if (!transfer) return End(std::move(transfer.error()));
  transfer_ = std::move(*transfer);
  for (std::unique_ptr<RelayedTransfer>& relay : std::views::reverse(relays)) {
    relay->Adopt(std::move(transfer_));
    transfer_ = std::move(relay);
  }
}

// https://fetch.spec.whatwg.org/#http-network-or-cache-fetch, step 14
bool FetchJob::TryUrlCredentials() {
  if (!IncludesCredentials(wire_.url) || request_.tainting == proto::ResponseHead::CORS ||
      !request_.AccessToCookies() || wire_.headers.Has("Authorization")) {
    return false;
  }
  const std::string origin = Origin::Of(wire_.url).Serialize();
  if (std::exchange(was_challenged_, true)) return context_.Credentials().erase(origin), false;
  context_.Credentials()[origin] = PercentDecode(wire_.url.Username()) + ':' + PercentDecode(wire_.url.Password());
  SendRequest();
  return true;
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
  if (realm && head.status == 401 && TryUrlCredentials()) return;
  if (realm && AskForCredentials(head.status == 407, *realm)) return;

  if (request_.tainting == proto::ResponseHead::CORS) {
    const auto refusal = CheckCors(head.headers, request_.SerializedOrigin(), request_.AsksForCredentials());
    if (refusal) return End(CorsError(*refusal));
  }
  if (in_preflight_) return OnPreflightHead(head);
  request_.allows_timing &= PassesTimingAllowCheck(request_, head.headers);
  if (IsRedirectStatus(head.status) && (head.headers.Has("Location") || request_.redirect != proto::StartFetch::FOLLOW))
    return OnRedirectHead(head);
  OnFinalHead(std::move(head));
}

void FetchJob::OnPreflightHead(const HttpResponseHead& head) {
  if (head.status > 299) return End(CorsError("the preflight got status " + std::to_string(head.status)));
  if (const auto refusal = CheckPermissions(head.headers)) return End(CorsError(*refusal));
  if (const std::optional<CacheAccess> access = AccessToPreflights())
    context_.Preflights().Add(request_.Preflight(context_.UserAgent()).value(), *access, head.headers, WallNow());
  in_preflight_ = false;
  SendRequest();
}

void FetchJob::OnRedirectHead(const HttpResponseHead& response) {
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
  if (std::optional<std::string> error = request_.FollowRedirect(response.status, LocationOf(response)))
    return End(std::move(*error));
  sink_->OnRedirect(request_.http.url, filtered.head);
  Start();
}

void FetchJob::OnFinalHead(HttpResponseHead head) {
  if (socket_watch_) socket_watch_->OnAccepted(head);
  if (watch_) watch_->OnResponse(head, *transfer_, /*is_followed=*/false);

  std::expected<FilteredResponse, std::string> filtered = FilterResponse(request_, head);
  if (!filtered) return End(std::move(filtered.error()));
  if (request_.allows_timing)
    *filtered->head.mutable_timing() = TimingOf(request_, hop_start_, transfer_->DescribeConnection());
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
  encoded_size_ += bytes.size();
  if (socket_watch_) socket_watch_->OnFrames(bytes);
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
  if (socket_watch_) socket_watch_->OnEnd(error);
  if (request_.tainting != proto::ResponseHead::OPAQUE) sink_->OnEncodedSize(encoded_size_);
  sink_->OnEnd(std::move(error));
}

}  // namespace bulkhead::network
