#include "renderer_process/loader/document_fetcher.h"

#include <array>
#include <future>

#include "base/http/integrity.h"
#include "renderer_process/loader/document_connection.h"

namespace bulkhead::loader {
namespace {

using scheduler::EventLoop;
using scheduler::TaskSource;

// Runs `start` on another thread, and waits for it to call back with a T.
template <typename T, typename Start>
T BlockOn(const TaskRunner& runner, Start start) {
  std::promise<T> promise;
  std::future<T> result = promise.get_future();
  runner.Post([start = std::move(start), promise = std::move(promise)] mutable {
    start([promise = std::move(promise)](T value) mutable { promise.set_value(std::move(value)); });
  });
  return result.get();
}

// https://w3c.github.io/resource-timing/#dom-performanceresourcetiming-initiatortype
std::optional<FetchTiming> StartTiming(const Request& request) {
  if (!request.url.IsHttp() || request.is_exempt_from_policies) return std::nullopt;
  std::string_view initiator =
      std::array{"fetch", "script", "link", "img", "css"}.at(std::to_underlying(request.destination));
  if (request.is_xhr) initiator = "xmlhttprequest";
  if (request.is_beacon) initiator = "beacon";
  if (request.is_worker || request.is_event_source) initiator = "other";
  return FetchTiming{request.url.Href(), initiator, EventLoop::Current().Now()};
}

void EndTiming(FetchTiming& timing, const FetchResult& result) {
  timing.end = EventLoop::Current().Now();
  if (!result || result->type == ResponseType::kOpaque) return;
  timing.encoded_size = result->encoded_size;
  timing.decoded_size = result->decoded_size;
}

// What is left to check of a request when it has ended.
struct ResultCheck {
  static ResultCheck Of(const Request& request) {
    return {EffectiveDirectiveOf(request), request.url, request.metadata};
  }

  FetchResult Apply(const SecurityPolicies& policies, FetchResult result) const {
    if (!result || result->redirected)
      policies.ReportRedirects(effective_directive, url, metadata, result ? &result->url : nullptr,
                               result.error_or(""));
    if (!result || ParseIntegrityMetadata(metadata.integrity).empty()) return result;
    // Otherwise a page could guess at what another origin has sent.
    if (result->type == ResponseType::kOpaque)
      return std::unexpected("net::ERR_FAILED (an integrity check needs CORS)");
    if (MatchesIntegrity(result->body, metadata.integrity)) return result;
    return std::unexpected("net::ERR_FAILED (it does not match its integrity attribute)");
  }

  std::string_view effective_directive;
  Url url;
  RequestMetadata metadata;
};

}  // namespace

class DocumentFetcher::Handle final : public FetchHandle {
 public:
  Handle(WeakPtr<DocumentFetcher> fetcher, uint64_t id) : fetcher_(std::move(fetcher)), id_(id) {}
  ~Handle() override {
    if (DocumentFetcher* fetcher = fetcher_.Get()) fetcher->Cancel(id_);
  }

  uint64_t Id() const { return id_; }
  void StreamBody(std::move_only_function<void(std::string)>&& on_data) override {
    if (DocumentFetcher* fetcher = fetcher_.Get()) fetcher->StreamBody(id_, std::move(on_data));
  }
  void SetPaused(bool paused) override {
    if (DocumentFetcher* fetcher = fetcher_.Get()) fetcher->SetPaused(id_, paused);
  }

 private:
  WeakPtr<DocumentFetcher> fetcher_;
  uint64_t id_;
};

DocumentFetcher::DocumentFetcher(AsyncHttpThread& thread, uint32_t document_id, const Url& document_url)
    : thread_(thread),
      connection_(new DocumentConnection(thread, document_id, document_url)),
      last_id_(proto::NAVIGATION_FETCH) {}

DocumentFetcher::~DocumentFetcher() {
  // Tasks run in order, so all that use the connection come before this one. Closing its channel cancels the rest.
  thread_.Runner().Post([connection = std::unique_ptr<DocumentConnection>(connection_)] {});
}

std::unique_ptr<FetchHandle> DocumentFetcher::AdoptNavigation(UniqueFd channel, FetchCallbacks callbacks) {
  constexpr uint64_t kId = proto::NAVIGATION_FETCH;
  thread_.Runner().Post(
      [connection = connection_, channel = std::move(channel), relay = RelayFor(kId, callbacks)] mutable {
        connection->Adopt(std::move(channel), std::move(relay));
      });
  fetches_[kId] = std::make_shared<Fetch>(std::move(callbacks));
  return std::make_unique<Handle>(weak_factory_.GetWeakPtr(), kId);
}

std::unique_ptr<FetchHandle> DocumentFetcher::Start(Request request, FetchCallbacks callbacks) {
  if (!Policies().AllowsRequest(request)) return Refuse(std::move(callbacks), kBlockedByPolicy);
  if (request.keepalive && !HasRoomForKeepalive(request.body.size()))
    return Refuse(std::move(callbacks), "net::ERR_INSUFFICIENT_RESOURCES (keepalive bodies may have 64 KiB in all)");
  if (!Policies().IsEmpty() || !request.metadata.integrity.empty()) {
    callbacks.on_done = [this, check = ResultCheck::Of(request), on_done = std::move(callbacks.on_done)](
                            FetchResult result) mutable { on_done(check.Apply(Policies(), std::move(result))); };
  }
  if (!preloads_.empty() && request.method == "GET" && !callbacks.on_response && !callbacks.on_data) {
    if (auto preload = preloads_.extract(KeyOf(request))) {
      return TakeOverPreload(std::move(preload.mapped()), std::move(callbacks));
    }
  }
  return StartFetch(std::move(request), std::move(callbacks));
}

std::unique_ptr<DocumentFetcher::Handle> DocumentFetcher::Refuse(FetchCallbacks callbacks, std::string error) {
  const uint64_t id = ++last_id_;
  if (!is_detached_) {
    fetches_[id] = std::make_shared<Fetch>(std::move(callbacks));
    QueueDone(id, std::unexpected(std::move(error)));
  }
  return std::make_unique<Handle>(weak_factory_.GetWeakPtr(), id);
}

std::unique_ptr<DocumentFetcher::Handle> DocumentFetcher::StartFetch(Request request, FetchCallbacks callbacks) {
  const uint64_t id = ++last_id_;
  if (is_detached_) return std::make_unique<Handle>(WeakPtr<DocumentFetcher>(), id);
  DescribeClient(request);
  FetchCallbacks relay = RelayFor(id, callbacks);
  fetches_[id] = std::make_shared<Fetch>(
      std::move(callbacks), request.destination == Destination::kImage || request.destination == Destination::kFont);
  on_fetch_count_(fetches_.size());
  fetches_[id]->timing = StartTiming(request);
  const bool keepalive = request.keepalive;
  if (keepalive) keepalive_bytes_ += fetches_[id]->keepalive_size.emplace(request.body.size());
  thread_.Runner().Post([connection = connection_, id, request = std::move(request), relay = std::move(relay)] mutable {
    connection->Start(id, request, std::move(relay), DocumentConnection::Waiter::kEventLoop);
  });
  // The page may be unloading, and this process may end with it, so the request must have left by then.
  if (keepalive) BlockOn<bool>(thread_.Runner(), [](auto on_done) { on_done(true); });
  return std::make_unique<Handle>(weak_factory_.GetWeakPtr(), id);
}

bool DocumentFetcher::HasRoomForKeepalive(size_t body_size) const {
  constexpr size_t kMaxKeepaliveBytes = 64 << 10;
  return keepalive_bytes_ + body_size <= kMaxKeepaliveBytes;
}

FetchResult DocumentFetcher::FetchSync(Request request) {
  if (!Policies().AllowsRequest(request)) return std::unexpected(kBlockedByPolicy);
  DescribeClient(request);
  const ResultCheck check = ResultCheck::Of(request);
  std::optional<FetchTiming> timing = StartTiming(request);
  auto start = [connection = connection_, id = ++last_id_, request = std::move(request)](auto on_done) {
    connection->Start(id, request, {.on_done = std::move(on_done)}, DocumentConnection::Waiter::kBlockedThread);
  };
  FetchResult result = BlockOn<FetchResult>(thread_.Runner(), std::move(start));
  RecordTiming(std::move(timing), result);
  return check.Apply(Policies(), std::move(result));
}

void DocumentFetcher::SendReport(Request&& request) {
  const uint64_t id = last_id_ + 1;
  reports_[id] = Start(std::move(request), {.on_done = [this, id](const FetchResult&) { reports_.erase(id); }});
}

void DocumentFetcher::InterruptBlockingFetch() {
  thread_.Runner().Post([connection = connection_] { connection->AbortBlockingFetches(); });
}

// The store is on the thread that starts fetches, so changes to it keep their order with those.
void DocumentFetcher::AddBlobUrl(std::string url, BlobData blob) {
  thread_.Runner().Post([connection = connection_, url = std::move(url), blob = std::move(blob)] mutable {
    connection->AddBlobUrl(std::move(url), std::move(blob));
  });
}

void DocumentFetcher::RevokeBlobUrl(std::string url) {
  thread_.Runner().Post([connection = connection_, url = std::move(url)] { connection->RevokeBlobUrl(url); });
}

DocumentFetcher::PreloadKey DocumentFetcher::KeyOf(const Request& request) {
  return {request.url.Href(), request.mode, request.credentials, request.destination};
}

void DocumentFetcher::Preload(Request request) {
  if (request.url.Scheme() == "data" || !Policies().AllowsRequest(request, /*is_guess=*/true)) return;
  const auto [entry, is_new] = preloads_.try_emplace(KeyOf(request));
  if (!is_new) return;
  Preloaded& preloaded = entry->second;
  preloaded.handle = StartFetch(
      std::move(request), {.on_done = [&preloaded](FetchResult result) { preloaded.result = std::move(result); }});
}

std::unique_ptr<DocumentFetcher::Handle> DocumentFetcher::TakeOverPreload(Preloaded preloaded,
                                                                          FetchCallbacks callbacks) {
  const uint64_t id = preloaded.handle->Id();
  if (preloaded.result) {
    fetches_[id] = std::make_shared<Fetch>(std::move(callbacks));
    QueueDone(id, std::move(*preloaded.result));
  } else {
    fetches_.at(id)->callbacks = std::move(callbacks);
  }
  return std::move(preloaded.handle);
}

FetchCallbacks DocumentFetcher::RelayFor(uint64_t id, const FetchCallbacks& callbacks) {
  const auto relay_to = [&](auto method) {
    return [loop = EventLoop::Current().Handle(), fetcher = weak_factory_.GetWeakPtr(), id, method](auto value) {
      loop.Post(TaskSource::kNetworking, [fetcher, id, method, value = std::move(value)] mutable {
        if (DocumentFetcher* self = fetcher.Get()) (self->*method)(id, std::move(value));
      });
    };
  };
  FetchCallbacks relay = {.on_done = relay_to(&DocumentFetcher::OnDone)};
  if (callbacks.on_response) relay.on_response = relay_to(&DocumentFetcher::OnResponse);
  if (callbacks.on_data) relay.on_data = relay_to(&DocumentFetcher::OnData);
  if (callbacks.on_sent) relay.on_sent = relay_to(&DocumentFetcher::OnSent);
  return relay;
}

// A callback may cancel its own fetch, so each of these holds the fetch while that runs.
void DocumentFetcher::OnResponse(uint64_t id, const Response& response) {
  if (const auto found = fetches_.find(id); found != fetches_.end()) {
    std::shared_ptr(found->second)->callbacks.on_response(response);
  }
}

void DocumentFetcher::OnSent(uint64_t id, uint64_t count) {
  if (const auto found = fetches_.find(id); found != fetches_.end())
    std::shared_ptr(found->second)->callbacks.on_sent(count);
}

void DocumentFetcher::OnData(uint64_t id, std::string chunk) {
  const auto found = fetches_.find(id);
  if (found == fetches_.end()) return;
  found->second->unread += chunk.size();
  SetPaused(id, found->second->paused);
  std::shared_ptr(found->second)->callbacks.on_data(std::move(chunk));
}

void DocumentFetcher::StreamBody(uint64_t id, std::move_only_function<void(std::string)> on_data) {
  const auto found = fetches_.find(id);
  if (found == fetches_.end()) return;
  found->second->callbacks.on_data = std::move(on_data);
  thread_.Runner().Post([connection = connection_, id, relay = RelayFor(id, found->second->callbacks)] mutable {
    connection->StreamBody(id, std::move(relay.on_data));
  });
}

void DocumentFetcher::SetPaused(uint64_t id, bool paused) {
  const auto found = fetches_.find(id);
  if (found == fetches_.end()) return;
  found->second->paused = paused;
  if (paused || found->second->unread == 0) return;
  thread_.Runner().Post([connection = connection_, id, count = std::exchange(found->second->unread, 0)] {
    connection->DidConsume(id, count);
  });
}

void DocumentFetcher::OnDone(uint64_t id, FetchResult result) {
  if (const std::shared_ptr<Fetch> fetch = Forget(id)) {
    if (id == proto::NAVIGATION_FETCH) EndTiming(Timings().navigation, result);
    RecordTiming(std::move(fetch->timing), result);
    fetch->callbacks.on_done(std::move(result));
  }
  on_fetch_count_(fetches_.size());
  CheckImageWaiters();
}

void DocumentFetcher::RecordTiming(std::optional<FetchTiming> timing, const FetchResult& result) {
  if (!timing) return;
  EndTiming(*timing, result);
  if (result) timing->network = result->timing;
  if (result && result->type != ResponseType::kOpaque) timing->status = result->status;
  Timings().Add(*std::move(timing));
}

void DocumentFetcher::QueueDone(uint64_t id, FetchResult result) {
  EventLoop::Current().Post(
      TaskSource::kNetworking,
      weak_factory_.Guard([this, id, result = std::move(result)] mutable { OnDone(id, std::move(result)); }));
}

std::shared_ptr<DocumentFetcher::Fetch> DocumentFetcher::Forget(uint64_t id) {
  const auto entry = fetches_.extract(id);
  if (!entry) return nullptr;
  keepalive_bytes_ -= entry.mapped()->keepalive_size.value_or(0);
  return entry.mapped();
}

void DocumentFetcher::Cancel(uint64_t id) {
  // Out of the map before it is destroyed, since its callbacks may own other handles.
  const std::shared_ptr<Fetch> fetch = Forget(id);
  if (!fetch) return;
  if (!is_detached_ || !fetch->keepalive_size)
    thread_.Runner().Post([connection = connection_, id] { connection->Cancel(id); });
  on_fetch_count_(fetches_.size());
  if (!image_waiters_.empty()) QueueDone(id, {});
}

void DocumentFetcher::Detach() {
  is_detached_ = true;
  image_waiters_.clear();
  on_fetch_count_ = [](size_t) {};
  while (!fetches_.empty()) Cancel(fetches_.begin()->first);
  preloads_.clear();
}

void DocumentFetcher::AbortAll() {
  for (const auto& [id, fetch] : fetches_) {
    if (fetch->keepalive_size) continue;
    thread_.Runner().Post([connection = connection_, id] { connection->Cancel(id); });
    QueueDone(id, std::unexpected(kAborted));
  }
}

void DocumentFetcher::WhenImagesHaveLoaded(const std::function<void()>& action, Task callback) {
  const uint64_t after_id = last_id_;
  action();
  image_waiters_.push_back({after_id, last_id_, std::move(callback)});
  CheckImageWaiters();
}

void DocumentFetcher::CheckImageWaiters() {
  while (!image_waiters_.empty()) {
    ImageWaiter& waiter = image_waiters_.front();
    if (std::any_of(fetches_.upper_bound(waiter.after_id), fetches_.upper_bound(waiter.last_id),
                    [](const auto& entry) { return entry.second->is_image; })) {
      return;
    }
    Task callback = std::move(waiter.callback);
    image_waiters_.pop_front();
    callback();
  }
}

void DocumentFetcher::ObserveFetchCount(std::function<void(size_t)> on_change) {
  on_fetch_count_ = std::move(on_change);
  on_fetch_count_(fetches_.size());
}

std::string DocumentFetcher::GetCookies() {
  proto::RendererToNetwork message;
  message.mutable_get_cookies();
  return RequestCookies(std::move(message));
}

void DocumentFetcher::SetCookie(std::string_view line) {
  if (line.size() > Url::kMaxLength) return;  // Far past what a cookie may hold.
  proto::RendererToNetwork message;
  message.mutable_set_cookie()->set_line(line);
  RequestCookies(std::move(message));
}

std::string DocumentFetcher::RequestCookies(proto::RendererToNetwork message) {
  return BlockOn<std::string>(thread_.Runner(),
                              [connection = connection_, message = std::move(message)](auto on_reply) {
                                connection->RequestCookies(message, std::move(on_reply));
                              });
}

}  // namespace bulkhead::loader
