#pragma once

#include <cstdint>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>

#include "base/unique_fd.h"
#include "base/weak_ptr.h"
#include "renderer_process/loader/blob_url_registry.h"
#include "renderer_process/loader/fetcher.h"
#include "renderer_process/scheduler/event_loop.h"

namespace bulkhead::proto {
class RendererToNetwork;
}

namespace bulkhead::loader {

class AsyncHttpThread;
class DocumentConnection;

// The main thread's side of a document's fetches. It keeps their callbacks, which hold DOM objects and so may not leave
// this thread. Only ids and plain values cross to the `async-http` thread and back.
class DocumentFetcher final : public Fetcher, public BlobUrlRegistry {
 public:
  DocumentFetcher(AsyncHttpThread& thread, uint32_t document_id, const Url& document_url);
  ~DocumentFetcher() override;

  // Streams the document's own body, from the channel that came with it.
  [[nodiscard]] std::unique_ptr<FetchHandle> AdoptNavigation(UniqueFd channel, FetchCallbacks callbacks);

  [[nodiscard]] std::unique_ptr<FetchHandle> Start(Request request, FetchCallbacks callbacks) override;
  std::unique_ptr<SocketHandle> OpenSocket(Request&& request, FetchCallbacks&& callbacks) override;
  FetchResult FetchSync(Request request) override;
  void Preload(Request request) override;
  void SendReport(Request&& request) override;
  bool HasRoomForKeepalive(size_t body_size) const override;
  // Fails a FetchSync() that is waiting. Any thread may call it.
  void InterruptBlockingFetch();

  void AddBlobUrl(std::string url, BlobData blob) override;
  void RevokeBlobUrl(std::string url) override;

  // Both block, so that whatever the page does next, in any process, sees the cookie.
  std::string GetCookies();
  void SetCookie(std::string_view line);

  // Ends every fetch that is not keepalive, and calls no callback ever again.
  void Detach();
  // Ends the same with kAborted.
  void AbortAll();

  // Runs `action`, and then `callback` once the images that it has asked for have ended, which may be at once.
  void WhenImagesHaveLoaded(const std::function<void()>& action, Task callback);

  // `on_change` gets the number of fetches in flight: now, and whenever it may have changed.
  void ObserveFetchCount(std::function<void(size_t)> on_change);

 private:
  class Handle;
  class Socket;
  using PreloadKey = std::tuple<std::string, RequestMode, CredentialsMode, Destination>;

  struct Fetch {
    FetchCallbacks callbacks;
    bool is_image = false;
    std::optional<size_t> keepalive_size = {};
    std::optional<FetchTiming> timing = {};
    // Through a function, so that a recording finds this file as its place, and knows it for a fetch.
    scheduler::PendingWork pending_work = [] { return scheduler::PendingWork(); }();
    bool paused = false;
    size_t unread = 0;
  };
  struct Preloaded {
    std::unique_ptr<Handle> handle;
    std::optional<FetchResult> result;
  };

  struct ImageWaiter {
    uint64_t after_id;
    uint64_t last_id;
    Task callback;
  };

  static PreloadKey KeyOf(const Request& request);
  std::unique_ptr<Handle> Refuse(FetchCallbacks callbacks, std::string error);
  std::unique_ptr<Handle> StartFetch(Request request, FetchCallbacks callbacks);
  std::unique_ptr<Handle> TakeOverPreload(Preloaded preloaded, FetchCallbacks callbacks);
  // Callbacks for the `async-http` thread, which queue the same calls here.
  FetchCallbacks RelayFor(uint64_t id, const FetchCallbacks& callbacks);
  void OnResponse(uint64_t id, const Response& response);
  void OnData(uint64_t id, std::string chunk);
  void OnSent(uint64_t id, uint64_t count);
  void OnDone(uint64_t id, FetchResult result);
  void QueueDone(uint64_t id, FetchResult result);
  void StreamBody(uint64_t id, std::move_only_function<void(std::string)> on_data);
  void SetPaused(uint64_t id, bool paused);
  // Null if it has ended already.
  std::shared_ptr<Fetch> Forget(uint64_t id);
  void Cancel(uint64_t id);
  void RecordTiming(std::optional<FetchTiming> timing, const FetchResult& result);
  void CheckImageWaiters();
  std::string RequestCookies(proto::RendererToNetwork message);

  AsyncHttpThread& thread_;
  DocumentConnection* connection_;  // Ours, but used and destroyed only on the `async-http` thread.
  uint64_t last_id_;
  bool is_detached_ = false;
  size_t keepalive_bytes_ = 0;
  std::map<uint64_t, std::shared_ptr<Fetch>> fetches_;
  std::map<PreloadKey, Preloaded> preloads_;
  std::map<uint64_t, std::unique_ptr<FetchHandle>> reports_;
  std::list<ImageWaiter> image_waiters_;
  std::function<void(size_t)> on_fetch_count_ = [](size_t) {};
  WeakPtrFactory<DocumentFetcher> weak_factory_{this};
};

}  // namespace bulkhead::loader
