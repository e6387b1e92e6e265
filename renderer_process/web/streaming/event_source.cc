#include "renderer_process/web/streaming/event_source.h"

#include "renderer_process/web/global_scope.h"
#include "renderer_process/web/messaging/message_event.h"

namespace bulkhead::web {

DomResult<EventSource*> EventSource::Create(ScriptRealm& realm, const DomString& url,
                                            std::optional<EventSourceInit> init) {
  GlobalScope& global = realm.Global();
  std::optional<Url> parsed = global.EncodingParseUrl(url);
  if (!parsed) return Fail(DomError::kSyntax, "The URL '" + url.ToUtf8() + "' is invalid.");
  auto* source = Make<EventSource>(realm, *std::move(parsed), init && init->with_credentials);
  if (global.IsDetached()) return source;
  global.KeepAlive(*source, [source] {
    source->state_ = kClosed;
    source->fetch_.reset();
  });
  source->Connect();
  return source;
}

EventSource::EventSource(ScriptRealm& realm, Url url, bool with_credentials)
    : realm_(&realm), url_(std::move(url)), with_credentials_(with_credentials) {}

void EventSource::Trace(Visitor* visitor) const {
  EventTarget::Trace(visitor);
  visitor->Trace(realm_);
}

void EventSource::Close() {
  state_ = kClosed;
  fetch_.reset();
  realm_->Global().LetGo(*this);
}

void EventSource::Connect() {
  if (state_ != kConnecting) return;
  loader::Request request = {
      .url = url_,
      .mode = loader::RequestMode::kCors,
      .credentials = with_credentials_ ? loader::CredentialsMode::kInclude : loader::CredentialsMode::kSameOrigin,
      .cache = loader::CacheMode::kNoStore,
      .is_event_source = true};
  request.headers.Append("Accept", "text/event-stream");
  const std::string last_id = parser_.LastEventId();
  if (!last_id.empty() && IsHeaderValue(last_id)) request.headers.Append("Last-Event-ID", last_id);
  parser_ = EventStreamParser(last_id);
  fetch_ = realm_->Global().Client()->Fetcher().Start(std::move(request),
                                                      {.on_response = std::bind_front(&EventSource::OnResponse, this),
                                                       .on_data = std::bind_front(&EventSource::OnData, this),
                                                       .on_done = std::bind_front(&EventSource::OnDone, this)});
}

void EventSource::OnResponse(const loader::Response& response) {
  if (response.status != 200 || response.mime_type != "text/event-stream") return FailForGood();
  origin_ = Origin::Of(response.url).Serialize();
  state_ = kOpen;
  FireEvent("open"_name);
}

void EventSource::OnData(std::string_view bytes) {
  for (const EventStreamParser::Event& event : parser_.Feed(bytes)) {
    if (state_ != kOpen) return;
    MessageEventInit init;
    init.data = &realm_->NewValue(DomString::FromUtf8(event.data));
    init.last_event_id = DomString::FromUtf8(event.id);
    init.origin = origin_;
    FireEvent(*Make<MessageEvent>(Atom::FromUtf8(event.type), init));
  }
}

// https://html.spec.whatwg.org/multipage/server-sent-events.html#reestablish-the-connection
void EventSource::OnDone(const loader::FetchResult& result) {
  // What a policy has refused, it would refuse again.
  const bool is_futile =
      !result && (!url_.IsHttp() || result.error().contains('(') || result.error() == "net::ERR_ABORTED");
  if (is_futile) return FailForGood();
  state_ = kConnecting;
  retry_ms_ = parser_.RetryMs().value_or(retry_ms_);
  FireEvent("error"_name);
  if (state_ != kConnecting) return;
  realm_->Global().Tasks().PostDelayed(scheduler::TaskSource::kNetworking, std::chrono::milliseconds(retry_ms_),
                                       [self = Persistent<EventSource>(this)] { self->Connect(); });
}

void EventSource::FailForGood() {
  Close();
  FireEvent("error"_name);
}

}  // namespace bulkhead::web
