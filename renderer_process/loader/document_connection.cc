#include "renderer_process/loader/document_connection.h"

#include "base/check.h"
#include "ipc/payload.h"
#include "renderer_process/loader/fetch_messages.h"
#include "renderer_process/loader/local_fetch.h"

namespace bulkhead::loader {
namespace {

// How far the main thread may fall behind with a streamed body, before the server is made to wait.
constexpr size_t kMaxUnconsumedBytes = size_t{4} << 20;
// A server that claims more gets its room as the bytes really come.
constexpr size_t kMaxReservedBytes = size_t{64} << 20;
constexpr size_t kMaxRequestHeadSize = 2 * Url::kMaxLength;

void DeliverWhole(FetchResult result, FetchCallbacks& callbacks) {
  std::string body = result ? std::move(result->body) : "";
  if (result && callbacks.on_response) callbacks.on_response(*result);
  if (result && !callbacks.on_data) {
    result->body = std::move(body);
  } else if (!body.empty()) {
    callbacks.on_data(std::move(body));
  }
  callbacks.on_done(std::move(result));
}

}  // namespace

DocumentConnection::DocumentConnection(AsyncHttpThread& thread, uint32_t document_id, Url document_url)
    : thread_(thread), document_id_(document_id), document_url_(std::move(document_url)) {}

DocumentConnection::~DocumentConnection() {
  thread_.connections_.erase(this);
  for (const std::string& url : blob_urls_) thread_.blob_urls_.erase(url);
}

void DocumentConnection::AddBlobUrl(std::string url, BlobData blob) {
  thread_.blob_urls_.emplace(url, std::move(blob));
  blob_urls_.insert(std::move(url));
}

void DocumentConnection::RevokeBlobUrl(const std::string& url) {
  thread_.blob_urls_.erase(url);
  blob_urls_.erase(url);
}

void DocumentConnection::Adopt(UniqueFd channel, FetchCallbacks callbacks) {
  Connect(std::move(channel));
  fetches_.emplace(proto::NAVIGATION_FETCH, Fetch{std::move(callbacks)});
}

void DocumentConnection::Start(uint64_t id, const Request& request, FetchCallbacks callbacks, Waiter waiter) {
  if (request.url.Scheme() == "blob")
    return DeliverWhole(FetchBlob(request, document_url_, thread_.blob_urls_), callbacks);
  if (!request.url.IsHttp()) {
    return DeliverWhole(FetchLocally(request, document_url_, thread_.Browser()), callbacks);
  }
  proto::RendererToNetwork message;
  ipc::Descriptors descriptors = WriteStartFetch(id, request, *message.mutable_start_fetch());
  if (request.url.Href().size() > Url::kMaxLength || message.ByteSizeLong() > kMaxRequestHeadSize) {
    return callbacks.on_done(std::unexpected("net::ERR_INVALID_ARGUMENT (the URL or the headers are too long)"));
  }
  if (!Network()) return callbacks.on_done(std::unexpected("net::ERR_ABORTED"));
  fetches_.emplace(id, Fetch{std::move(callbacks), waiter});
  network_->Send(message, std::move(descriptors));
  if (request.timeout.count() == 0) return;
  thread_.Runner().PostDelayed(request.timeout, weak_factory_.Guard([this, id] {
    if (fetches_.contains(id)) Fail(id, kTimedOut);
  }));
}

void DocumentConnection::Cancel(uint64_t id) {
  if (!fetches_.erase(id) || !network_) return;
  proto::RendererToNetwork message;
  message.mutable_cancel_fetch()->set_id(id);
  network_->Send(message);
}

void DocumentConnection::SendOnSocket(uint64_t id, WebSocketOpcode opcode, std::string_view payload) {
  if (!fetches_.contains(id)) return;
  proto::RendererToNetwork message;
  proto::SendOnSocket& send = *message.mutable_send_on_socket();
  send.set_id(id);
  send.set_opcode(std::to_underlying(opcode));
  ipc::Descriptors descriptors = ipc::WritePayload(payload, *send.mutable_payload());
  network_->Send(message, std::move(descriptors));
}

void DocumentConnection::DidConsume(uint64_t id, size_t count) {
  const auto found = fetches_.find(id);
  if (found == fetches_.end()) return;
  found->second.unconsumed -= count;
  UpdatePause(id, found->second);
}

void DocumentConnection::AbortBlockingFetches() {
  const auto blocking =
      std::ranges::find(fetches_, Waiter::kBlockedThread, [](const auto& entry) { return entry.second.waiter; });
  if (blocking != fetches_.end()) Fail(blocking->first, "net::ERR_ABORTED");
}

void DocumentConnection::RequestCookies(const proto::RendererToNetwork& message,
                                        std::move_only_function<void(std::string)> on_reply) {
  if (!Network()) return on_reply("");
  network_->Request(message, {}, [on_reply = std::move(on_reply)](const auto& reply) mutable {
    on_reply(reply ? reply->message.cookies().line() : "");
  });
}

DocumentConnection::NetworkEndpoint* DocumentConnection::Network() {
  if (!network_) {
    proto::RendererToBrowser message;
    message.mutable_open_network_channel()->set_document_id(document_id_);
    auto reply = thread_.Browser().Call(message);
    if (!reply || reply->descriptors.empty()) return nullptr;
    Connect(reply->TakeDescriptor());
  }
  return &*network_;
}

void DocumentConnection::Connect(UniqueFd channel) {
  thread_.connections_.insert(this);
  const auto on_message = [this](ipc::Received<proto::NetworkToRenderer> received) {
    if (received.message.has_add_body_ring()) ring_ = ipc::ByteRing::MapForReading(received.TakeDescriptor());
    if (received.message.has_fetch_update()) OnUpdate(received.message.fetch_update());
  };
  network_.emplace(std::move(channel), on_message, [this](ipc::CloseReason) { OnClosed(); });
}

void DocumentConnection::OnClosed() {
  network_.reset();
  ring_.reset();
  bytes_taken_ = 0;
  while (!fetches_.empty()) Fail(fetches_.begin()->first, "net::ERR_NETWORK_CHANGED (the network service has gone)");
}

void DocumentConnection::OnUpdate(const proto::FetchUpdate& update) {
  const auto found = fetches_.find(update.id());
  if (found == fetches_.end()) return TakeBody(update, nullptr);  // Cancelled while this was on its way.
  Fetch& fetch = found->second;
  if (update.bytes_sent() > 0 && fetch.callbacks.on_sent) fetch.callbacks.on_sent(update.bytes_sent());
  if (update.has_head()) {
    fetch.response = ReadResponseHead(update.head());
    if (fetch.callbacks.on_response) fetch.callbacks.on_response(fetch.response);
    if (!fetch.callbacks.on_data)
      fetch.response.body.reserve(std::min(update.head().expected_size(), kMaxReservedBytes));
  }
  TakeBody(update, &fetch.response.body);
  if (fetch.response.body.size() > ipc::kMaxPayloadSize) return Fail(update.id(), "net::ERR_FILE_TOO_BIG (over 1 GiB)");
  PassOnBody(update.id(), fetch);
  fetch.response.decoded_size += update.inline_bytes().size() + update.ring_bytes();
  if (!update.ended()) return;
  fetch.response.encoded_size = update.encoded_size();
  fetch.callbacks.on_done(update.error().empty() ? FetchResult(std::move(fetch.response))
                                                 : std::unexpected(update.error()));
  fetches_.erase(found);
}

void DocumentConnection::TakeBody(const proto::FetchUpdate& update, std::string* out) {
  if (out) *out += update.inline_bytes();
  if (update.ring_bytes() > 0) {
    CHECK(ring_ && update.ring_bytes() <= ipc::ByteRing::kCapacity);
    ring_->Read(update.ring_bytes(), out);
  }
  bytes_taken_ += update.inline_bytes().size() + update.ring_bytes();
  if (bytes_taken_ < ipc::ByteRing::kCapacity / 4) return;
  proto::RendererToNetwork message;
  message.mutable_body_bytes_taken()->set_count(std::exchange(bytes_taken_, 0));
  network_->Send(message);
}

void DocumentConnection::StreamBody(uint64_t id, std::move_only_function<void(std::string)> on_data) {
  const auto found = fetches_.find(id);
  if (found == fetches_.end()) return;
  found->second.callbacks.on_data = std::move(on_data);
  PassOnBody(id, found->second);
}

void DocumentConnection::PassOnBody(uint64_t id, Fetch& fetch) {
  if (!fetch.callbacks.on_data || fetch.response.body.empty()) return;
  fetch.unconsumed += fetch.response.body.size();
  fetch.callbacks.on_data(std::exchange(fetch.response.body, {}));
  UpdatePause(id, fetch);
}

void DocumentConnection::UpdatePause(uint64_t id, Fetch& fetch) {
  const bool paused = fetch.unconsumed > kMaxUnconsumedBytes;
  if (std::exchange(fetch.paused, paused) == paused) return;
  proto::RendererToNetwork message;
  message.mutable_pause_fetch()->set_id(id);
  message.mutable_pause_fetch()->set_paused(paused);
  network_->Send(message);
}

void DocumentConnection::Fail(uint64_t id, std::string error) {
  fetches_.at(id).callbacks.on_done(std::unexpected(std::move(error)));
  Cancel(id);
}

}  // namespace bulkhead::loader
