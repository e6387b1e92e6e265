// Interception. The network service holds each request, and what a client says of it goes back there.
// https://chromedevtools.github.io/devtools-protocol/tot/Fetch/

#include <algorithm>

#include "base/ascii.h"
#include "base/base64.h"
#include "browser_process/devtools/network_events.h"
#include "browser_process/devtools/server.h"

namespace bulkhead::browser::devtools {
namespace {

void EnableFetch(Session& session, Call call, const std::optional<json::array>& patterns,
                 std::optional<bool> handles_auth) {
  std::vector<RequestPattern> wanted;
  for (const json::value& value : patterns.value_or(json::array{json::object()})) {
    const json::object* pattern = value.if_object();
    std::optional<std::string> url;
    std::optional<std::string> type;
    std::optional<std::string> stage;
    if (!pattern || !ReadParam(pattern->if_contains("urlPattern"), url) ||
        !ReadParam(pattern->if_contains("resourceType"), type) ||
        !ReadParam(pattern->if_contains("requestStage"), stage)) {
      return call.Fail("Invalid parameters: patterns", kInvalidParams);
    }
    if (stage && stage != "Request" && stage != "Response")
      return call.Fail("Invalid parameters: requestStage", kInvalidParams);
    wanted.push_back({url.value_or("*"), type.value_or(""), stage == "Response"});
  }
  session.intercepted = std::move(wanted);
  session.traffic.set_pauses(true);
  session.traffic.set_pauses_responses(std::ranges::any_of(session.intercepted, &RequestPattern::is_for_response));
  session.traffic.set_asks_for_credentials(handles_auth.value_or(false));
  session.ApplySettings(std::move(call));
}

void DisableFetch(Session& session, Call call) {
  session.intercepted.clear();
  session.traffic.clear_pauses();
  session.traffic.clear_pauses_responses();
  session.awaited_responses.clear();
  session.traffic.clear_asks_for_credentials();
  session.ReleasePausedRequests();
  session.ApplySettings(std::move(call));
}

bool ReadHeaderEntries(const std::optional<json::array>& entries, proto::RequestDecision& decision) {
  for (const json::value& value : entries.value_or(json::array())) {
    const json::object* entry = value.if_object();
    std::string name;
    std::string text;
    if (!entry || !ReadParam(entry->if_contains("name"), name) || !ReadParam(entry->if_contains("value"), text))
      return false;
    // Clients hand back what they were told, where a line feed parts the values of a repeated header.
    for (const std::string_view line : Split(text, '\n')) {
      if (!AddCheckedHeader(name, line, *decision.mutable_headers())) return false;
    }
  }
  return true;
}

void SendDecision(Session& session, Call call, const std::string& id, proto::RequestDecision decision,
                  const std::optional<std::string>& base64_body = {}) {
  const std::optional<std::string> body = base64_body.and_then(ForgivingBase64Decode);
  if (base64_body && !body) return call.Fail("Invalid parameters: the body is not Base64", kInvalidParams);
  if (!session.paused_requests.erase(id)) return call.Fail("Invalid InterceptionId.", kInvalidParams);
  decision.set_pause_id(id);
  session.GetServer().GetBrowser().Network().Decide(std::move(decision), body);
  call.Reply();
}

void ContinueRequest(Session& session, Call call, const std::string& id, const std::optional<std::string>& url,
                     const std::optional<std::string>& method, const std::optional<std::string>& post_data,
                     const std::optional<json::array>& headers, std::optional<bool> intercepts_response) {
  proto::RequestDecision decision;
  const std::optional<Url> parsed = url ? Url::Parse(*url) : std::nullopt;
  if (url && (!parsed || !parsed->IsHttp())) return call.Fail("Invalid parameters: url", kInvalidParams);
  if (method && !IsHttpToken(*method)) return call.Fail("Invalid parameters: method", kInvalidParams);
  if (!ReadHeaderEntries(headers, decision)) return call.Fail("Invalid header", kInvalidParams);
  if (parsed) decision.set_url(parsed->Href());
  decision.set_method(method.value_or(""));
  decision.set_replaces_headers(headers.has_value());
  if (intercepts_response) decision.set_pauses_response(*intercepts_response);
  if (decision.pauses_response()) session.awaited_responses.insert(id);
  SendDecision(session, std::move(call), id, std::move(decision), post_data);
}

void FulfillRequest(Session& session, Call call, const std::string& id, int status,
                    const std::optional<json::array>& headers, const std::optional<std::string>& body,
                    const std::optional<std::string>& phrase) {
  proto::RequestDecision decision;
  if (status < 200 || status > 999) return call.Fail("Invalid http status code or phrase", kInvalidParams);
  if (!ReadHeaderEntries(headers, decision)) return call.Fail("Invalid header", kInvalidParams);
  decision.set_status(status);
  decision.set_status_text(phrase.value_or(""));
  SendDecision(session, std::move(call), id, std::move(decision), body);
}

void ContinueResponse(Session& session, Call call, const std::string& id, std::optional<int> status,
                      const std::optional<json::array>& headers, const std::optional<std::string>& phrase) {
  if (status && headers) return FulfillRequest(session, std::move(call), id, *status, headers, std::nullopt, phrase);
  if (status || headers || phrase)
    return call.Fail("Cannot override only status or headers, both should be provided", kInvalidParams);
  SendDecision(session, std::move(call), id, {});
}

void GetPausedBody(Session& session, Call call, const std::string& id) {
  if (!session.paused_requests.contains(id)) return call.Fail("Invalid InterceptionId.", kInvalidParams);
  session.GetServer().GetBrowser().Network().GetResponseBody(
      id, [call = std::move(call)](const std::optional<std::string>& body) mutable {
        if (!body) return call.Fail("Can only get response body on requests captured after headers received.");
        call.Reply({{"body", Base64Encode(*body)}, {"base64Encoded", true}});
      });
}

// "ConnectionRefused" is net::ERR_CONNECTION_REFUSED.
void FailRequest(Session& session, Call call, const std::string& id, const std::string& reason) {
  if (reason.empty() || !std::ranges::all_of(reason, IsAsciiAlpha))
    return call.Fail("Invalid errorReason", kInvalidParams);
  std::string error = "net::ERR";
  for (const char c : reason) error.append(IsAsciiUpper(c) ? "_" : "").push_back(ToAsciiUpper(c));
  proto::RequestDecision decision;
  decision.set_error(error);
  SendDecision(session, std::move(call), id, std::move(decision));
}

void ContinueWithAuth(Session& session, Call call, const std::string& id, const json::object& answer) {
  std::string response;
  std::optional<std::string> user;
  std::optional<std::string> password;
  if (!ReadParam(answer.if_contains("response"), response) || !ReadParam(answer.if_contains("username"), user) ||
      !ReadParam(answer.if_contains("password"), password)) {
    return call.Fail("Invalid parameters: authChallengeResponse", kInvalidParams);
  }
  proto::RequestDecision decision;
  if (response == "ProvideCredentials") decision.set_credentials(user.value_or("") + ':' + password.value_or(""));
  SendDecision(session, std::move(call), id, std::move(decision));
}

}  // namespace

Domain FetchDomain() {
  return {
      PageMethod("Fetch.enable", EnableFetch, {"patterns", "handleAuthRequests"}),
      PageMethod("Fetch.disable", DisableFetch),
      PageMethod("Fetch.continueRequest", ContinueRequest,
                 {"requestId", "url", "method", "postData", "headers", "interceptResponse"}),
      PageMethod("Fetch.continueResponse", ContinueResponse,
                 {"requestId", "responseCode", "responseHeaders", "responsePhrase"}),
      PageMethod("Fetch.getResponseBody", GetPausedBody, {"requestId"}),
      PageMethod("Fetch.fulfillRequest", FulfillRequest,
                 {"requestId", "responseCode", "responseHeaders", "body", "responsePhrase"}),
      PageMethod("Fetch.failRequest", FailRequest, {"requestId", "errorReason"}),
      PageMethod("Fetch.continueWithAuth", ContinueWithAuth, {"requestId", "authChallengeResponse"}),
  };
}

}  // namespace bulkhead::browser::devtools
