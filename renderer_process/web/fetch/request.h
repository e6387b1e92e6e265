#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "renderer_process/loader/fetcher.h"
#include "renderer_process/web/abort_signal.h"
#include "renderer_process/web/fetch/body_owner.h"

namespace bulkhead::web {

class Request;
using RequestInfo = std::variant<Request*, std::string>;

enum class RequestDuplex : uint8_t { kHalf };
enum class RequestPriority : uint8_t { kHigh, kLow, kAuto };

struct RequestInit {
  bool IsEmpty() const;

  Nullable<BodyOrStreamInit> body = {};
  std::optional<loader::CredentialsMode> credentials = {};
  std::optional<RequestDuplex> duplex = {};
  std::optional<HeadersInit> headers = {};
  std::optional<std::string> integrity = {};
  std::optional<DomString> method = {};
  std::optional<loader::RequestMode> mode = {};
  std::optional<loader::RedirectMode> redirect = {};
  std::optional<loader::CacheMode> cache = {};
  std::optional<std::string> referrer = {};
  std::optional<std::string> referrer_policy = {};
  std::optional<AbortSignal*> signal = {};
  std::optional<bool> keepalive = {};
  std::optional<RequestPriority> priority = {};  // A hint, which we do not take.
  bool has_window = false;
};

// Checks a method from script, and puts the usual ones in upper case.
DomResult<std::string> ValidateMethod(const DomString& method, DomError::Kind if_malformed,
                                      DomError::Kind if_forbidden);

// https://fetch.spec.whatwg.org/#request-class
class Request final : public BodyOwner {
 public:
  static DomResult<Request*> Create(ScriptRealm& realm, const RequestInfo& input, RequestInit init);
  // `request` has neither headers nor a body.
  Request(loader::Request request, Headers& headers, Contents contents, AbortSignal* followed);

  std::string_view InterfaceName() const override { return "Request"; }
  void Trace(Visitor* visitor) const override;

  const std::string& Method() const { return request_.method; }
  const std::string& Integrity() const { return request_.metadata.integrity; }
  const std::string& Href() const { return request_.url.Href(); }
  std::string_view Destination() const { return ""; }
  std::string_view Mode() const;
  std::string_view Credentials() const;
  std::string_view Redirect() const;
  std::string_view Cache() const;
  std::string_view ReferrerPolicyName() const {
    return request_.referrer_policy ? NameOf(*request_.referrer_policy) : "";
  }
  std::string_view Referrer() const;
  bool Keepalive() const { return request_.keepalive; }
  std::string_view Duplex() const { return "half"; }
  // Only a service worker ever sees the request of a navigation.
  bool IsOfNavigation() const { return false; }
  AbortSignal& Signal();
  DomResult<Request*> Clone();

  // Null if nothing can abort it.
  AbortSignal* FollowedSignal() const { return followed_.Get(); }
  loader::Request WithoutBody() const;

 private:
  loader::Request request_;
  Member<AbortSignal> followed_;
  Member<AbortSignal> signal_;  // Made when asked for, since `followed_` has to keep it alive.
};

}  // namespace bulkhead::web
