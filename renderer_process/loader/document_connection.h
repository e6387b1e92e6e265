#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "base/weak_ptr.h"
#include "ipc/byte_ring.h"
#include "proto/renderer_network.pb.h"
#include "renderer_process/loader/async_http_thread.h"
#include "renderer_process/loader/fetcher.h"

namespace bulkhead::loader {

// One document's channel to the network service. It is made anywhere, and then lives on the `async-http` thread, as do
// the callbacks that it is given.
class DocumentConnection {
 public:
  enum class Waiter : bool { kEventLoop, kBlockedThread };

  DocumentConnection(AsyncHttpThread& thread, uint32_t document_id, Url document_url);
  ~DocumentConnection();

  // Takes the channel that came with the document, and expects the document's body on it.
  void Adopt(UniqueFd channel, FetchCallbacks callbacks);

  void Start(uint64_t id, const Request& request, FetchCallbacks callbacks, Waiter waiter);
  void Cancel(uint64_t id);
  void SendOnSocket(uint64_t id, WebSocketOpcode opcode, std::string_view payload);
  void StreamBody(uint64_t id, std::move_only_function<void(std::string)> on_data);
  // The main thread has dealt with so many of the bytes that `on_data` gave it.
  void DidConsume(uint64_t id, size_t count);
  void AbortBlockingFetches();

  void AddBlobUrl(std::string url, BlobData blob);
  void RevokeBlobUrl(const std::string& url);

  // Sends a cookie message. The answer is empty if the network service has gone.
  void RequestCookies(const proto::RendererToNetwork& message, std::move_only_function<void(std::string)> on_reply);

 private:
  using NetworkEndpoint = ipc::Endpoint<proto::NetworkToRenderer, proto::RendererToNetwork>;

  struct Fetch {
    FetchCallbacks callbacks;
    Waiter waiter = Waiter::kEventLoop;
    Response response = {};
    size_t unconsumed = 0;
    bool paused = false;
  };

  // Asks the browser for a channel if there is none. Null if the document has gone.
  NetworkEndpoint* Network();
  void Connect(UniqueFd channel);
  void OnClosed();
  void OnUpdate(const proto::FetchUpdate& update);
  void TakeBody(const proto::FetchUpdate& update, std::string* out);
  void PassOnBody(uint64_t id, Fetch& fetch);
  void UpdatePause(uint64_t id, Fetch& fetch);
  void Fail(uint64_t id, std::string error);

  AsyncHttpThread& thread_;
  const uint32_t document_id_;
  const Url document_url_;
  std::optional<NetworkEndpoint> network_;
  std::optional<ipc::ByteRing> ring_;
  size_t bytes_taken_ = 0;  // Since the network service was last told.
  std::map<uint64_t, Fetch> fetches_;
  std::set<std::string> blob_urls_;
  WeakPtrFactory<DocumentConnection> weak_factory_{this};
};

}  // namespace bulkhead::loader
