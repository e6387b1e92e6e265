#include "network_service/loader/document_client.h"

#include <algorithm>

#include "ipc/payload.h"

namespace bulkhead::network {
namespace {

bool PrepareForWebSocket(const proto::StartFetch& message, FetchRequest& request) {
  request.http.is_websocket = true;
  request.referrer.reset();
  request.cache = proto::StartFetch::NO_STORE;
  std::string offer;
  for (const std::string& name : message.subprotocols()) offer.append(offer.empty() ? "" : ", ").append(name);
  if (!offer.empty()) request.http.headers.Append("Sec-WebSocket-Protocol", offer);
  return std::ranges::all_of(message.subprotocols(), IsHttpToken) && message.headers().empty() &&
         message.method() == "GET" && message.destination() == proto::StartFetch::EMPTY;
}

}  // namespace

class DocumentClient::Fetch final : public FetchSink {
 public:
  Fetch(DocumentClient& client, uint64_t id) : client_(client), id_(id) {}

  void OnSent(uint64_t count) override { client_.writer_.WriteSent(id_, count); }
  void OnResponse(proto::ResponseHead head) override { client_.writer_.WriteHead(id_, std::move(head)); }
  bool IsFull() override {
    if (client_.writer_.IsFull()) client_.waiting_for_room_.insert(id_);
    return paused || client_.writer_.IsFull();
  }
  void OnBody(std::string_view bytes) override { client_.writer_.WriteBody(id_, bytes); }
  void OnEncodedSize(uint64_t size) override { client_.writer_.WriteEncodedSize(id_, size); }
  void OnEnd(std::string error) override {
    client_.writer_.WriteEnd(id_, error);
    client_.fetches_.erase(uint64_t{id_});
  }

  std::unique_ptr<FetchJob> job;
  bool paused = false;
  bool keepalive = false;

 private:
  DocumentClient& client_;
  uint64_t id_;
};

DocumentClient::DocumentClient(UniqueFd channel, NetworkContext& context, FetchClient client, uint32_t frame_id,
                               GoneHandler on_gone)
    : context_(context),
      client_(std::move(client)),
      frame_id_(frame_id),
      on_gone_(std::move(on_gone)),
      renderer_(
          std::move(channel),
          [this](const ipc::Received<proto::RendererToNetwork>& received) {
            if (const Verdict verdict = OnMessage(received); !verdict) on_gone_(verdict.error());
          },
          [this](ipc::CloseReason reason) {
            on_gone_(reason == ipc::CloseReason::kMalformedMessage ? "a malformed message" : "");
          }),
      writer_(renderer_) {}

DocumentClient::~DocumentClient() = default;

void DocumentClient::AdoptNavigation(NavigationFetch* navigation) {
  Fetch& fetch = AddFetch(proto::NAVIGATION_FETCH);
  if (!navigation) return fetch.OnEnd("net::ERR_NETWORK_CHANGED");
  if (std::unique_ptr<FetchJob> job = navigation->HandOver(fetch)) {
    fetch.job = std::move(job);
    fetch.job->Resume();
  }
}

void DocumentClient::LeaveKeepalivesTo(OrphanedFetches& heir) {
  for (const auto& [id, fetch] : fetches_) {
    if (fetch->keepalive) heir.Adopt(std::move(fetch->job));
  }
}

DocumentClient::Verdict DocumentClient::OnMessage(const ipc::Received<proto::RendererToNetwork>& received) {
  const proto::RendererToNetwork& message = received.message;
  switch (message.body_case()) {
    case proto::RendererToNetwork::kStartFetch: return OnStartFetch(message.start_fetch(), received.descriptors);
    case proto::RendererToNetwork::kCancelFetch: fetches_.erase(message.cancel_fetch().id()); return {};
    case proto::RendererToNetwork::kPauseFetch: OnPauseFetch(message.pause_fetch()); return {};
    case proto::RendererToNetwork::kSendOnSocket: return OnSendOnSocket(message.send_on_socket(), received.descriptors);
    case proto::RendererToNetwork::kBodyBytesTaken: return OnBodyBytesTaken(message.body_bytes_taken().count());
    case proto::RendererToNetwork::kGetCookies:
    case proto::RendererToNetwork::kSetCookie: OnCookieRequest(received); return {};
    case proto::RendererToNetwork::BODY_NOT_SET: break;
  }
  return std::unexpected("an unknown message");
}

// The renderer's own code lets none of these faults through, so each is a lie.
DocumentClient::Verdict DocumentClient::OnStartFetch(const proto::StartFetch& message,
                                                     const ipc::Descriptors& descriptors) {
  if (message.id() <= std::exchange(last_fetch_id_, message.id())) return std::unexpected("a fetch id that was used");
  std::optional<Url> url = Url::Parse(message.url());
  if (!url) return std::unexpected("a fetch of a malformed URL");
  if (!IsHttpToken(message.method()) || IsForbiddenMethod(message.method())) {
    return std::unexpected("a fetch with a forbidden method");
  }
  if (!proto::StartFetch::Mode_IsValid(message.mode()) || !proto::StartFetch::Redirect_IsValid(message.redirect()) ||
      !proto::StartFetch::Credentials_IsValid(message.credentials()) ||
      !proto::StartFetch::Cache_IsValid(message.cache()) ||
      !proto::StartFetch::Destination_IsValid(message.destination())) {
    return std::unexpected("a fetch with an unknown option");
  }
  const std::optional<Url> referrer = message.referrer().empty() ? std::nullopt : Url::Parse(message.referrer());
  FetchRequest request = {
      .http = {.url = std::move(*url), .method = message.method()},
      .client = client_,
      .referrer = referrer && Origin::Of(*referrer).IsSameOrigin(Origin::Of(client_.url)) ? *referrer : client_.url,
      .referrer_policy =
          client_.is_opaque ? ReferrerPolicy::kNoReferrer : ReferrerPolicyNumbered(message.referrer_policy()),
      .reports_upload = message.reports_upload(),
      .frame_id = frame_id_,
      .is_xhr = message.is_xhr(),
      .is_event_source = message.is_event_source(),
      .mode = message.mode(),
      .credentials = message.credentials(),
      .redirect = message.redirect(),
      .destination = message.destination(),
      .cache = message.cache(),
      .redirect_rules = message.redirect_rules()};
  request.client->is_opaque |= message.is_from_opaque_origin();
  for (const proto::Header& header : message.headers()) {
    if (!IsHttpToken(header.name()) || !IsHeaderValue(header.value()) ||
        IsForbiddenRequestHeader(header.name(), header.value())) {
      return std::unexpected("a fetch with a forbidden header");
    }
    request.http.headers.Append(header.name(), header.value());
  }
  if (message.has_body() && (message.method() == "GET" || message.method() == "HEAD")) {
    return std::unexpected("a body on a GET");
  }

  if (message.mode() == proto::StartFetch::WEBSOCKET && !PrepareForWebSocket(message, request))
    return std::unexpected("a WebSocket with what only a fetch may have");

  Fetch& fetch = AddFetch(message.id());
  fetch.keepalive = message.keepalive();
  if (message.has_body()) {
    std::optional<std::string> body = ipc::ReadPayload(message.body(), descriptors);
    if (!body) return fetch.OnEnd("net::ERR_INSUFFICIENT_RESOURCES (the request's body is too large)"), Verdict();
    request.http.body = std::make_shared<const std::string>(std::move(*body));
  }
  fetch.job = std::make_unique<FetchJob>(context_, std::move(request), fetch);
  fetch.job->Start();
  return {};
}

DocumentClient::Verdict DocumentClient::OnSendOnSocket(const proto::SendOnSocket& message,
                                                       const ipc::Descriptors& descriptors) {
  const auto opcode = static_cast<WebSocketOpcode>(message.opcode());
  const std::optional<std::string> payload = ipc::ReadPayload(message.payload(), descriptors);
  const bool is_close = opcode == WebSocketOpcode::kClose && payload && payload->size() <= kMaxWebSocketControlSize;
  if (opcode != WebSocketOpcode::kText && opcode != WebSocketOpcode::kBinary && !is_close)
    return std::unexpected("a WebSocket frame that a page cannot send");
  const auto found = fetches_.find(message.id());
  if (found == fetches_.end()) return {};
  payload ? found->second->job->SendOnSocket(opcode, *payload)
          : found->second->OnEnd("net::ERR_INSUFFICIENT_RESOURCES");
  return {};
}

void DocumentClient::OnPauseFetch(const proto::PauseFetch& message) {
  const auto found = fetches_.find(message.id());
  if (found == fetches_.end()) return;
  found->second->paused = message.paused();
  found->second->job->Resume();
}

DocumentClient::Verdict DocumentClient::OnBodyBytesTaken(size_t count) {
  if (!writer_.OnBytesTaken(count)) return std::unexpected("a receipt for bytes that were never sent");
  for (const uint64_t id : std::exchange(waiting_for_room_, {})) Resume(id);
  return {};
}

void DocumentClient::OnCookieRequest(const ipc::Received<proto::RendererToNetwork>& received) {
  proto::NetworkToRenderer reply;
  proto::Cookies& cookies = *reply.mutable_cookies();
  const CookieAccess access = {
      .context = client_.is_third_party ? SameSiteContext::kCrossSite : SameSiteContext::kSameSite,
      .from_script = true};
  if (client_.url.IsHttp() && !client_.is_opaque) {
    if (received.message.has_set_cookie()) {
      context_.Cookies().Store(received.message.set_cookie().line(), client_.url, access);
    } else {
      cookies.set_line(context_.Cookies().Retrieve(client_.url, access));
    }
  }
  renderer_.Reply(received.request_id, reply);
}

DocumentClient::Fetch& DocumentClient::AddFetch(uint64_t id) {
  return *(fetches_[id] = std::make_unique<Fetch>(*this, id));
}

void DocumentClient::Resume(uint64_t id) {
  if (const auto found = fetches_.find(id); found != fetches_.end()) found->second->job->Resume();
}

}  // namespace bulkhead::network
