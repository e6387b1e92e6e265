// DocumentFetcher's WebSockets. An open one is no fetch in flight: a page that has one can still be idle.

#include "renderer_process/loader/document_connection.h"
#include "renderer_process/loader/document_fetcher.h"

namespace bulkhead::loader {

class DocumentFetcher::Socket final : public SocketHandle {
 public:
  Socket(DocumentFetcher& fetcher, Request request, FetchCallbacks callbacks)
      : fetcher_(fetcher.weak_factory_.GetWeakPtr()),
        id_(++fetcher.last_id_),
        callbacks_(std::make_shared<FetchCallbacks>(std::move(callbacks))) {
    FetchCallbacks relay = {RelayTo(&Socket::OnResponse), RelayTo(&Socket::OnData), RelayTo(&Socket::OnDone)};
    if (!fetcher.Policies().AllowsRequest(request)) {
      relay.on_done(std::unexpected(kBlockedByPolicy));
      return;
    }
    Post([request = std::move(request), relay = std::move(relay)](DocumentConnection& connection, uint64_t id) mutable {
      connection.Start(id, request, std::move(relay), DocumentConnection::Waiter::kEventLoop);
    });
  }
  ~Socket() override {
    Post([](DocumentConnection& connection, uint64_t id) { connection.Cancel(id); });
  }

  void Send(WebSocketOpcode opcode, std::string payload) override {
    Post([opcode, payload = std::move(payload)](DocumentConnection& connection, uint64_t id) {
      connection.SendOnSocket(id, opcode, payload);
    });
  }

 private:
  void Post(std::move_only_function<void(DocumentConnection&, uint64_t id)> action) {
    DocumentFetcher* fetcher = fetcher_.Get();
    if (!fetcher) return;
    fetcher->thread_.Runner().Post(
        [connection = fetcher->connection_, id = id_, action = std::move(action)] mutable { action(*connection, id); });
  }

  template <typename Value>
  std::move_only_function<void(Value)> RelayTo(void (Socket::*method)(Value)) {
    return [loop = scheduler::EventLoop::Current().Handle(), socket = weak_factory_.GetWeakPtr(), method](Value value) {
      loop.Post(scheduler::TaskSource::kNetworking, [socket, method, value = std::move(value)] mutable {
        if (Socket* self = socket.Get()) (self->*method)(std::move(value));
      });
    };
  }

  // A callback may destroy the socket, so each of these holds the callbacks while one runs.
  void OnResponse(const Response& response) {
    handshake_.reset();
    std::shared_ptr(callbacks_)->on_response(response);
  }
  void OnData(std::string chunk) {
    Post([count = chunk.size()](DocumentConnection& connection, uint64_t id) { connection.DidConsume(id, count); });
    std::shared_ptr(callbacks_)->on_data(std::move(chunk));
  }
  void OnDone(FetchResult result) {
    handshake_.reset();
    std::shared_ptr(callbacks_)->on_done(std::move(result));
  }

  WeakPtr<DocumentFetcher> fetcher_;
  uint64_t id_;
  std::shared_ptr<FetchCallbacks> callbacks_;
  std::optional<scheduler::PendingWork> handshake_ = scheduler::PendingWork();
  WeakPtrFactory<Socket> weak_factory_{this};
};

std::unique_ptr<SocketHandle> DocumentFetcher::OpenSocket(Request&& request, FetchCallbacks&& callbacks) {
  if (is_detached_) return nullptr;
  request.mode = RequestMode::kWebSocket;
  return std::make_unique<Socket>(*this, std::move(request), std::move(callbacks));
}

}  // namespace bulkhead::loader
