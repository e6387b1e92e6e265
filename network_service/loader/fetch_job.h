#pragma once

#include <memory>
#include <optional>
#include <string>

#include "base/time.h"
#include "network_service/http/content_decoder.h"
#include "network_service/inspection/traffic_monitor.h"
#include "network_service/inspection/watched_socket.h"
#include "network_service/loader/fetch_request.h"
#include "network_service/network_context.h"

namespace bulkhead::network {

// Where a fetch's outcome goes. Only OnEnd() may destroy the job.
class FetchSink {
 public:
  virtual void OnRedirect(const Url& /*next*/, const proto::ResponseHead&) {}
  virtual void OnSent(uint64_t /*bytes_in_all*/) {}
  virtual void OnResponse(proto::ResponseHead head) = 0;
  // While this is true no body comes. Call FetchJob::Resume() when it has changed.
  virtual bool IsFull() = 0;
  // Less than twice ContentDecoder::kMaxPieceSize.
  virtual void OnBody(std::string_view bytes) = 0;
  virtual void OnEncodedSize(uint64_t) {}
  virtual void OnEnd(std::string error) = 0;

 protected:
  ~FetchSink() = default;
};

// One fetch, through its preflights and redirects to the end of its body. https://fetch.spec.whatwg.org/#fetching
class FetchJob final : private TransferClient {
 public:
  FetchJob(NetworkContext& context, FetchRequest request, FetchSink& sink);

  // These may end the fetch at once.
  void Start();
  void Resume();

  void SendOnSocket(WebSocketOpcode opcode, std::string_view payload);

  void SetSink(FetchSink& sink) { sink_ = &sink; }
  const FetchRequest& Request() const { return request_; }

 private:
  void OnDecision(const proto::RequestDecision& decision, std::string body);
  void OnResponseDecision(const proto::RequestDecision& decision, std::string body);
  // What the jar has for this hop.
  std::string Cookies() const;
  void SendPreflightOrRequest();
  std::optional<CacheAccess> AccessToPreflights() const;
  void SendRequest();
  void Send(HttpRequest request);
  std::optional<std::string> CheckPermissions(const HttpHeaders& preflight_response) const;
  // Returns false if the URL has none, or they have been refused. Otherwise the request is sent again.
  bool TryUrlCredentials();
  // Returns false if nobody can be asked. Otherwise the request is sent again after the answer.
  bool AskForCredentials(bool for_proxy, const std::string& realm);

  void OnHead(HttpResponseHead head) override;
  bool OnData(std::string_view bytes) override;
  void OnEnd(std::string error) override;

  void OnPreflightHead(const HttpResponseHead& head);
  void OnRedirectHead(const HttpResponseHead& response);
  void OnFinalHead(HttpResponseHead head);
  // Decodes until the input or the sink's room runs out. These return false if they have ended the fetch.
  bool Pump(std::string_view& input);
  bool ReleaseHeldHead();
  void End(std::string error);

  NetworkContext& context_;
  FetchRequest request_;
  FetchSink* sink_;
  std::unique_ptr<WatchedFetch> watch_;          // Null unless DevTools inspects the frame.
  std::unique_ptr<WatchedSocket> socket_watch_;  // A WebSocket has this instead.
  bool pauses_response_ = false;
  HttpRequest wire_;  // This hop as it is sent, but for cookies and credentials.
  bool may_ask_for_credentials_ = true;
  bool was_challenged_ = false;  // In this hop.
  std::unique_ptr<Transfer> transfer_;

  bool in_preflight_ = false;
  TimeTicks hop_start_;
  uint64_t encoded_size_ = 0;

  std::unique_ptr<ContentDecoder> decoder_;
  bool stalled_ = false;     // The sink filled up before the decoder had finished.
  std::string backlog_;      // The input that it had not taken by then.
  size_t backlog_used_ = 0;  // How much of that it has taken since.
  std::optional<std::string> transfer_result_;

  // A head waits here while its fate depends on how the body starts.
  struct HeldHead {
    proto::ResponseHead filtered;
    HttpHeaders headers;
    std::string body_start;
  };
  std::optional<HeldHead> held_head_;
};

}  // namespace bulkhead::network
