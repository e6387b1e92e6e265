#pragma once

#include <chrono>
#include <cstdint>
#include <expected>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/http/headers.h"
#include "base/http/referrer_policy.h"
#include "base/http/websocket_frame.h"
#include "base/url/url.h"
#include "renderer_process/loader/fetch_timings.h"
#include "renderer_process/loader/security_policies.h"

namespace bulkhead::loader {

// These are the Fetch standard's, and in the order of their twins in proto/.
enum class RequestMode : uint8_t { kNoCors, kCors, kSameOrigin, kWebSocket };
enum class CredentialsMode : uint8_t { kInclude, kSameOrigin, kOmit };
enum class CacheMode : uint8_t { kDefault, kNoStore, kReload, kNoCache, kForceCache, kOnlyIfCached };
enum class RedirectMode : uint8_t { kFollow, kError, kManual };
enum class Destination : uint8_t { kEmpty, kScript, kStyle, kImage, kFont };
enum class ResponseType : uint8_t { kBasic, kCors, kOpaque, kOpaqueRedirect };

// https://fetch.spec.whatwg.org/#concept-request
struct Request {
  Url url = {};
  std::string method = "GET";
  HttpHeaders headers = {};
  std::string body = {};
  RequestMode mode = RequestMode::kNoCors;
  CredentialsMode credentials = CredentialsMode::kInclude;
  RedirectMode redirect = RedirectMode::kFollow;
  Destination destination = Destination::kEmpty;
  // Where these are absent, the document's own hold.
  std::optional<ReferrerPolicy> referrer_policy = {};
  std::optional<Url> referrer = {};
  bool is_xhr = false;
  CacheMode cache = CacheMode::kDefault;
  std::vector<std::string> subprotocols = {};  // Of a WebSocket.
  bool is_event_source = false;
  bool keepalive = false;  // It outlives its document.
  bool is_beacon = false;
  bool reports_upload = false;
  bool is_from_opaque_origin = false;
  std::chrono::milliseconds timeout = {};  // For FetchSync(), which then fails with kTimedOut.

  // For Content Security Policy.
  RequestMetadata metadata = {};
  bool is_worker = false;
  bool is_exempt_from_policies = false;
  bool upgrades_insecure = false;  // SecurityPolicies sets this and the next.
  std::vector<RedirectRule> redirect_rules = {};
};

// An opaque response has its status and body only if it is for a script, a style sheet or an image, which a page may
// use but not read. https://fetch.spec.whatwg.org/#concept-response
struct Response {
  bool IsOk() const { return status >= 200 && status <= 299; }

  ResponseType type = ResponseType::kBasic;
  Url url = {};  // After redirects.
  bool redirected = false;
  int status = 200;
  std::string status_text = {};
  HttpHeaders headers = {};    // Those that the page may read.
  std::string mime_type = {};  // The essence of Content-Type, or empty.
  std::string charset = {};
  std::string body = {};  // Already decompressed.
  std::optional<NetworkTiming> timing = {};
  // Of the body, once it has ended, however it was delivered.
  uint64_t encoded_size = 0;
  uint64_t decoded_size = 0;
};

// The error names the cause, as in "net::ERR_CONNECTION_REFUSED". An HTTP error status is no error.
using FetchResult = std::expected<Response, std::string>;
inline constexpr const char* kTimedOut = "net::ERR_TIMED_OUT (the page's own limit)";
inline constexpr const char* kAborted = "net::ERR_ABORTED";

// Each runs as a networking task, never from inside Start(), and may destroy the handle. Only `on_done` is required.
struct FetchCallbacks {
  std::move_only_function<void(const Response&)> on_response = {};
  // Without it the `async-http` thread gathers the body, and `on_done` gets it whole.
  std::move_only_function<void(std::string chunk)> on_data = {};
  std::move_only_function<void(FetchResult)> on_done = {};
  // For a request that `reports_upload`. It is sent afresh after a redirect, so the count may fall.
  std::move_only_function<void(uint64_t bytes_in_all)> on_sent = {};
};

// Destroying it cancels the fetch. The callbacks are released when the fetch ends or the frame leaves its document, so
// they may hold a Persistent to the handle's owner.
class FetchHandle {
 public:
  virtual ~FetchHandle() = default;

  // Gives a fetch that had no `on_data` one. It gets what has been gathered too. `on_done` may still bring the rest.
  virtual void StreamBody(std::move_only_function<void(std::string chunk)>&& /*on_data*/) {}
  // While it is paused, chunks count as unread, and before long the server is made to wait.
  virtual void SetPaused(bool /*paused*/) {}
};

// Destroying it drops the connection.
class SocketHandle {
 public:
  virtual ~SocketHandle() = default;
  virtual void Send(WebSocketOpcode opcode, std::string payload) = 0;
};

// How one document loads things. A fetch in flight counts as scheduler::PendingWork.
class Fetcher {
 public:
  virtual ~Fetcher() = default;

  [[nodiscard]] virtual std::unique_ptr<FetchHandle> Start(Request request, FetchCallbacks callbacks) = 0;

  // The response is a WebSocket's handshake, and its body is the messages, each in one frame. All three callbacks are
  // required. Null where there is no network.
  virtual std::unique_ptr<SocketHandle> OpenSocket(Request&&, FetchCallbacks&&) { return nullptr; }

  // Blocks the main thread, for synchronous XMLHttpRequest.
  virtual FetchResult FetchSync(Request request) = 0;

  // Starts a GET early. The first Start() with the same URL, mode and destination takes it over.
  virtual void Preload(Request request) = 0;

  // A request whose answer nobody waits for.
  virtual void SendReport(Request&&) {}
  // Keepalive requests in flight may have 64 KiB of body in all.
  virtual bool HasRoomForKeepalive(size_t /*body_size*/) const { return true; }

  // For the requests that name none.
  ReferrerPolicy GetReferrerPolicy() const { return referrer_policy_; }
  void SetReferrerPolicy(ReferrerPolicy policy) { referrer_policy_ = policy; }

  // Where that is not the URL that its channel was made for: a worker's, or one from history.pushState().
  void SetReferrer(const Url& url) { referrer_ = url; }
  // A worker with a data: URL fetches through its document's channel, but must not pass for that origin.
  void GiveUpOrigin() { has_opaque_origin_ = true; }
  bool HasGivenUpOrigin() const { return has_opaque_origin_; }

  SecurityPolicies& Policies() { return policies_; }
  FetchTimings& Timings() { return timings_; }

 protected:
  void DescribeClient(Request& request) const {
    if (!request.referrer_policy) request.referrer_policy = referrer_policy_;
    if (!request.referrer) request.referrer = referrer_;
    request.is_from_opaque_origin = has_opaque_origin_;
  }

 private:
  std::optional<Url> referrer_;
  bool has_opaque_origin_ = false;
  ReferrerPolicy referrer_policy_ = {};
  SecurityPolicies policies_;
  FetchTimings timings_;
};

}  // namespace bulkhead::loader
