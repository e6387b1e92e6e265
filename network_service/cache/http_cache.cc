#include "network_service/cache/http_cache.h"

#include <algorithm>
#include <array>

#include "base/weak_ptr.h"
#include "network_service/http/canned_transfer.h"

namespace bulkhead::network {
namespace {

using proto::StartFetch;

// A page can also say by headers what it wants of the cache.
StartFetch::Cache EffectiveMode(const HttpHeaders& request, StartFetch::Cache mode) {
  if (IsConditionalRequest(request) || request.Has("Range") || HasCacheDirective(request, "no-store"))
    return StartFetch::NO_STORE;
  if (mode != StartFetch::DEFAULT) return mode;
  if (HasCacheDirective(request, "no-cache") || request.Get("Pragma") == "no-cache") return StartFetch::RELOAD;
  return request.Get("Cache-Control") == "max-age=0" ? StartFetch::NO_CACHE : mode;
}

// What the keys of all answers for one URL start with.
std::string KeyPrefix(const CacheAccess& access, const Url& url) {
  return access.partition + ' ' + std::string(url.HrefWithoutFragment()) + ' ';
}

}  // namespace

// Looks in the store, then asks the server if it must, and keeps a copy of what passes through.
class HttpCache::CachingTransfer final : public Transfer, private TransferClient {
 public:
  CachingTransfer(HttpCache& cache, HttpRequest request, const CacheAccess& access, TransferClient& client)
      : cache_(cache),
        request_(std::move(request)),
        mode_(EffectiveMode(request_.headers, access.mode)),
        key_prefix_(KeyPrefix(access, request_.url)),
        key_(key_prefix_ + (access.has_credentials ? 'c' : '-') + (access.is_for_child_frame ? 'f' : '-')),
        client_(client) {}

  // Returns the error, if it has failed at once.
  std::optional<std::string> Start() {
    if (!cache_.thread_ || !IsCacheable() || mode_ == StartFetch::RELOAD) return Proceed(nullptr);
    cache_.Find(key_, weak_factory_.Guard([this](ResponseStore::Response stored) {
      if (std::optional<std::string> error = Proceed(std::move(stored))) client_.OnEnd(std::move(*error));
    }));
    return std::nullopt;
  }

  void Resume() override { source_->Resume(); }

  proto::Connection DescribeConnection() const override {
    proto::Connection connection = connection_;
    connection.set_is_from_cache(is_hit_);
    return connection;
  }

 private:
  bool IsCacheable() const { return request_.method == "GET" && mode_ != StartFetch::NO_STORE; }

  std::optional<std::string> Proceed(ResponseStore::Response stored) {
    if (stored && !stored->Answers(request_.headers)) stored = nullptr;
    const bool takes_stale = mode_ == StartFetch::FORCE_CACHE || mode_ == StartFetch::ONLY_IF_CACHED;
    is_hit_ = stored && (takes_stale || (mode_ == StartFetch::DEFAULT && WallNow() < stored->stale_from));
    if (is_hit_) return Replay({stored->head, stored->body}), std::nullopt;
    if (mode_ == StartFetch::ONLY_IF_CACHED) return "net::ERR_CACHE_MISS";

    HttpRequest request = request_;
    if (stored && AddValidators(stored->head.headers, request.headers)) being_validated_ = std::move(stored);
    TransferOrError transfer = cache_.network_(std::move(request), *this);
    if (!transfer) return std::move(transfer.error());
    source_ = std::move(*transfer);
    return std::nullopt;
  }

  void Replay(CannedResponse response) { source_ = StartCannedTransfer(std::move(response), client_); }

  void OnHead(HttpResponseHead head) override {
    connection_ = source_->DescribeConnection();
    if (being_validated_ && head.status == 304) return OnNotModified(head.headers);

    // https://www.rfc-editor.org/rfc/rfc9111#name-invalidating-stored-respons
    const bool is_safe = request_.method == "GET" || request_.method == "HEAD";
    if (!is_safe && head.status < 400) cache_.EraseByPrefix(key_prefix_);
    if (IsCacheable()) StartCopy(head);
    // Nobody reads the body of a redirect.
    if (copy_ && head.status >= 301 && head.status <= 308 && head.headers.Has("Location")) StoreCopy();
    client_.OnHead(std::move(head));
  }

  void OnNotModified(const HttpHeaders& headers) {
    CannedResponse response = {being_validated_->head, being_validated_->body};
    UpdateFromNotModified(headers, response.head.headers);
    StartCopy(response.head);
    if (copy_) {
      copy_->body = response.body;
      StoreCopy();
    }
    Replay(std::move(response));
  }

  bool OnData(std::string_view bytes) override {
    const WeakPtr<CachingTransfer> alive = weak_factory_.GetWeakPtr();
    if (!client_.OnData(bytes)) return false;
    if (alive.Get() && copy_ && copy_->body.append(bytes).size() > kMaxBodySize) copy_.reset();
    return true;
  }

  void OnEnd(std::string error) override {
    if (copy_ && error.empty()) StoreCopy();
    client_.OnEnd(std::move(error));
  }

  // Whatever was stored before is out of date now.
  void StartCopy(const HttpResponseHead& head) {
    cache_.EraseByPrefix(key_);
    const WallTime now = WallNow();
    const size_t size = std::strtoull(head.headers.Get("Content-Length").value_or("").c_str(), nullptr, 10);
    if (size > kMaxBodySize || !IsWorthStoring(head, now)) return;
    copy_ = {request_.headers, head, {}, StaleFrom(head, now)};
    copy_->head.headers.Remove("Set-Cookie");
    copy_->body.reserve(size);
  }

  void StoreCopy() { cache_.Put(key_, *std::exchange(copy_, std::nullopt)); }

  HttpCache& cache_;
  HttpRequest request_;
  StartFetch::Cache mode_;
  std::string key_prefix_;
  std::string key_;
  TransferClient& client_;

  bool is_hit_ = false;
  ResponseStore::Response being_validated_;
  std::unique_ptr<Transfer> source_;  // The server's answer, or the store's.
  proto::Connection connection_;
  std::optional<StoredResponse> copy_;
  WeakPtrFactory<CachingTransfer> weak_factory_{this};
};

HttpCache::TransferOrError HttpCache::StartTransfer(HttpRequest request, const CacheAccess& access,
                                                    TransferClient& client) {
  auto transfer = std::make_unique<CachingTransfer>(*this, std::move(request), access, client);
  if (std::optional<std::string> error = transfer->Start()) return std::unexpected(std::move(*error));
  return transfer;
}

void HttpCache::Find(std::string key, std::move_only_function<void(ResponseStore::Response)> reply) {
  thread_->Runner().Post(
      [this, key = std::move(key), reply = std::move(reply), asker = MessageLoop::Current().Runner()] mutable {
        asker.Post([reply = std::move(reply), found = store_.Find(key)] mutable { reply(std::move(found)); });
      });
}

void HttpCache::Put(std::string key, StoredResponse response) {
  if (!thread_) thread_.emplace("cache");
  thread_->Runner().Post(
      [this, key = std::move(key), shared = std::make_shared<const StoredResponse>(std::move(response))] {
        store_.Put(key, shared);
      });
}

void HttpCache::EraseByPrefix(std::string prefix) {
  if (thread_) thread_->Runner().Post([this, prefix = std::move(prefix)] { store_.EraseByPrefix(prefix); });
}

}  // namespace bulkhead::network
