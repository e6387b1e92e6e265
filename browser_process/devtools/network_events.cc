#include "browser_process/devtools/network_events.h"

#include <fnmatch.h>

#include "base/ascii.h"
#include "base/base64.h"
#include "base/http/websocket_frame.h"

namespace bulkhead::browser::devtools {
namespace {

json::object DescribeHeaders(const google::protobuf::RepeatedPtrField<proto::Header>& list) {
  json::object headers;
  for (const proto::Header& header : list) {
    json::value& value = headers[AsJsonText(header.name())];
    value = (value.is_string() ? std::string(value.get_string()) + '\n' : "") + AsJsonText(header.value());
  }
  return headers;
}

json::object DescribeRequest(const proto::TrafficEvent::Request& request) {
  std::string_view rest = request.url();
  json::object described = {{"url", TakeUntil(rest, "#")},
                            {"method", AsJsonText(request.method())},
                            {"headers", DescribeHeaders(request.headers())}};
  if (!rest.empty()) described["urlFragment"] = rest;
  if (request.has_body()) described["hasPostData"] = true;
  if (request.has_post_data()) {
    described["postData"] = AsJsonText(request.post_data());
    described["postDataEntries"] = json::array{json::object{{"bytes", Base64Encode(request.post_data())}}};
  }
  return described;
}

json::object DescribeCertificate(const proto::Connection::Certificate& certificate) {
  json::array names;
  for (const std::string& name : certificate.alternative_names()) names.emplace_back(AsJsonText(name));
  return {{"protocol", certificate.tls_version()},
          {"subjectName", AsJsonText(certificate.subject())},
          {"sanList", names},
          {"issuer", AsJsonText(certificate.issuer())},
          {"validFrom", certificate.valid_from()},
          {"validTo", certificate.valid_to()}};
}

// -1 stands for a step that was not taken.
json::object DescribeTiming(const proto::Connection::Timing& timing) {
  const auto if_new = [&](double time) { return timing.is_reused() ? -1 : time; };
  const bool is_secured = !timing.is_reused() && timing.secured() > 0;
  json::object described = {{"requestTime", timing.start()},
                            {"dnsStart", if_new(0)},
                            {"dnsEnd", if_new(timing.resolved())},
                            {"connectStart", if_new(timing.resolved())},
                            {"connectEnd", if_new(std::max(timing.connected(), timing.secured()))},
                            {"sslStart", is_secured ? timing.connected() : -1},
                            {"sslEnd", is_secured ? timing.secured() : -1},
                            {"sendStart", timing.sending()},
                            {"sendEnd", timing.sent()},
                            {"receiveHeadersStart", timing.head_begun()},
                            {"receiveHeadersEnd", timing.head_received()}};
  for (const char* step : {"proxyStart", "proxyEnd", "workerStart", "workerReady"}) described[step] = -1;
  return described;
}

json::object DescribeResponse(const proto::TrafficEvent::Response& response) {
  const proto::ResponseHead& head = response.head();
  std::string_view url = head.url();
  json::object described = {{"url", TakeUntil(url, "#")},
                            {"status", head.status()},
                            {"statusText", AsJsonText(head.status_text())},
                            {"headers", DescribeHeaders(head.headers())},
                            {"mimeType", head.mime_type()},
                            {"charset", AsJsonText(head.charset())}};
  const proto::Connection& connection = response.connection();
  described["fromDiskCache"] = connection.is_from_cache();
  if (connection.port()) {
    described["protocol"] = connection.protocol();
    described["remoteIPAddress"] = connection.address();
    described["remotePort"] = connection.port();
  }
  if (connection.has_timing()) {
    described["timing"] = DescribeTiming(connection.timing());
    described["connectionReused"] = connection.timing().is_reused();
  }
  if (connection.has_certificate()) described["securityDetails"] = DescribeCertificate(connection.certificate());
  return described;
}

// A navigation's request and its loader go by one id, which is how clients tell it from the others.
void EmitNetworkEvent(const InspectedFrame& frame, const std::string& request_id, std::string_view type,
                      std::string_view method, json::object params) {
  params["requestId"] = request_id;
  params["loaderId"] = request_id.starts_with('L') ? request_id : LoaderIdOf(frame.Host().DocumentId());
  params["frameId"] = frame.Id();
  params["type"] = type;
  params["timestamp"] = Timestamp();
  frame.Page().Emit(Events::kNetwork, method, params);
}

// The headers as they were on the wire, cookies included. Returns whether there were any to tell of.
bool ReportExtraInfo(const InspectedFrame& frame, const std::string& request_id,
                     const proto::TrafficEvent::Response& response) {
  if (response.sent_headers().empty()) return false;
  frame.Page().Emit(Events::kNetwork, "Network.requestWillBeSentExtraInfo",
                    {{"requestId", request_id},
                     {"headers", DescribeHeaders(response.sent_headers())},
                     {"associatedCookies", json::array()},
                     {"connectTiming", json::object{{"requestTime", response.connection().timing().start()}}}});
  frame.Page().Emit(Events::kNetwork, "Network.responseReceivedExtraInfo",
                    {{"requestId", request_id},
                     {"headers", DescribeHeaders(response.head().headers())},
                     {"blockedCookies", json::array()},
                     {"statusCode", response.head().status()}});
  return true;
}

double WallTime() { return InMilliseconds(std::chrono::system_clock::now().time_since_epoch()) / 1000; }

void ReportSocketStep(const InspectedFrame& frame, const std::string& request_id,
                      const proto::TrafficEvent::Socket& step) {
  const auto emit = [&](std::string_view method, json::object params) {
    params["requestId"] = request_id;
    params["timestamp"] = Timestamp();
    frame.Page().Emit(Events::kNetwork, method, params);
  };
  if (step.has_created_url()) {
    emit("Network.webSocketCreated", {{"url", step.created_url()}});
  } else if (step.has_handshake()) {
    emit("Network.webSocketWillSendHandshakeRequest",
         {{"wallTime", WallTime()},
          {"request", json::object{{"headers", DescribeHeaders(step.handshake().headers())}}}});
  } else if (step.has_accepted()) {
    const json::object response = {{"status", step.accepted().status()},
                                   {"statusText", AsJsonText(step.accepted().status_text())},
                                   {"headers", DescribeHeaders(step.accepted().headers())}};
    emit("Network.webSocketHandshakeResponseReceived", {{"response", response}});
  } else if (step.has_frame()) {
    const proto::TrafficEvent::Socket::Frame& message = step.frame();
    const bool is_text = message.opcode() == std::to_underlying(WebSocketOpcode::kText);
    const json::object described = {
        {"opcode", message.opcode()},
        {"mask", message.is_sent()},
        {"payloadData", is_text ? AsJsonText(message.payload()) : Base64Encode(message.payload())}};
    emit(message.is_sent() ? "Network.webSocketFrameSent" : "Network.webSocketFrameReceived",
         {{"response", described}});
  } else {
    if (!step.closed_error().empty())
      emit("Network.webSocketFrameError", {{"errorMessage", AsJsonText(step.closed_error())}});
    emit("Network.webSocketClosed", {});
  }
}

void ReportWillSend(const InspectedFrame& frame, const proto::TrafficEvent& event) {
  const proto::TrafficEvent::Request& request = event.will_send();
  json::object params = {
      {"request", DescribeRequest(request)},
      {"documentURL", request.resource_type() == "Document" ? request.url() : frame.Host().GetUrl().Href()},
      {"initiator", json::object{{"type", "other"}}},
      {"wallTime", WallTime()},
      {"redirectHasExtraInfo", ReportExtraInfo(frame, event.request_id(), event.redirect())}};
  if (event.has_redirect()) params["redirectResponse"] = DescribeResponse(event.redirect());
  EmitNetworkEvent(frame, event.request_id(), request.resource_type(), "Network.requestWillBeSent", std::move(params));
}

void ReportEnded(const InspectedFrame& frame, const std::string& request_id, const proto::TrafficEvent::Ended& ended) {
  if (ended.error().empty()) {
    return EmitNetworkEvent(frame, request_id, ended.resource_type(), "Network.loadingFinished",
                            {{"encodedDataLength", ended.size()}});
  }
  // Clients compare the code alone.
  std::string_view error = ended.error();
  const std::string_view code = TakeUntil(error, " ");
  EmitNetworkEvent(frame, request_id, ended.resource_type(), "Network.loadingFailed",
                   {{"errorText", AsJsonText(code)}, {"canceled", code == "net::ERR_ABORTED"}});
}

bool MatchesPattern(const RequestPattern& pattern, const proto::TrafficEvent::Request& request) {
  // The protocol's wildcards are the shell's, but for the bracket.
  std::string glob;
  for (const char c : pattern.url) glob += c == '[' ? std::string("\\[") : std::string(1, c);
  std::string_view url = request.url();
  return (pattern.resource_type.empty() || pattern.resource_type == request.resource_type()) &&
         fnmatch(glob.c_str(), std::string(TakeUntil(url, "#")).c_str(), 0) == 0;
}

// The first session that wants the request decides. If none does, it goes on.
void OfferRequest(const InspectedFrame& frame, const proto::TrafficEvent& event) {
  const proto::TrafficEvent::Request& request = event.has_paused() ? event.paused() : event.challenged();
  for (Session* session : frame.Page().Sessions()) {
    const auto matches = [&](const RequestPattern& pattern) {
      return (event.has_challenged() || pattern.is_for_response == event.has_paused_response()) &&
             MatchesPattern(pattern, request);
    };
    const bool is_awaited = event.has_paused_response() && session->awaited_responses.erase(event.pause_id());
    if ((!is_awaited && !std::ranges::any_of(session->intercepted, matches)) ||
        (event.has_challenged() && !session->traffic.asks_for_credentials())) {
      continue;
    }
    session->paused_requests.insert(event.pause_id());
    json::object params = {{"requestId", event.pause_id()},
                           {"request", DescribeRequest(request)},
                           {"frameId", frame.Id()},
                           {"resourceType", request.resource_type()},
                           {"networkId", event.request_id()}};
    if (event.has_paused_response()) {
      json::array headers;
      for (const proto::Header& header : event.paused_response().headers())
        headers.push_back(json::object{{"name", AsJsonText(header.name())}, {"value", AsJsonText(header.value())}});
      params["responseStatusCode"] = event.paused_response().status();
      params["responseStatusText"] = AsJsonText(event.paused_response().status_text());
      params["responseHeaders"] = std::move(headers);
    }
    if (event.has_challenged()) {
      params["authChallenge"] =
          json::object{{"source", event.is_proxy_challenge() ? "Proxy" : "Server"},
                       {"origin", Origin::Of(Url::Parse(request.url()).value_or(Url())).Serialize()},
                       {"scheme", "basic"},
                       {"realm", AsJsonText(event.auth_realm())}};
    }
    return session->SendEvent(event.has_paused() ? "Fetch.requestPaused" : "Fetch.authRequired", params);
  }
  proto::RequestDecision go_on;
  go_on.set_pause_id(event.pause_id());
  frame.Host().GetBrowser().Network().Decide(std::move(go_on), std::nullopt);
}

bool IsRequestedFrom(const Url& url) { return url.Scheme() != "about" && url.Scheme() != "chrome-error"; }

}  // namespace

void ReportTraffic(const InspectedFrame& frame, const proto::TrafficEvent& event) {
  switch (event.event_case()) {
    case proto::TrafficEvent::kWillSend: return ReportWillSend(frame, event);
    case proto::TrafficEvent::kResponse:
      return EmitNetworkEvent(frame, event.request_id(), event.response().resource_type(), "Network.responseReceived",
                              {{"response", DescribeResponse(event.response())},
                               {"hasExtraInfo", ReportExtraInfo(frame, event.request_id(), event.response())}});
    case proto::TrafficEvent::kEnded: return ReportEnded(frame, event.request_id(), event.ended());
    case proto::TrafficEvent::kPaused:
    case proto::TrafficEvent::kChallenged: return OfferRequest(frame, event);
    case proto::TrafficEvent::kSocket: return ReportSocketStep(frame, event.request_id(), event.socket());
    case proto::TrafficEvent::EVENT_NOT_SET: return;
  }
}

void ReportLocalRequest(const InspectedFrame& frame, const Navigation& navigation) {
  if (navigation.GetUrl().IsHttp() || !IsRequestedFrom(navigation.GetUrl())) return;
  proto::TrafficEvent event;
  event.set_request_id(LoaderIdOf(navigation.Id()));
  event.mutable_will_send()->set_url(navigation.GetUrl().Href());
  event.mutable_will_send()->set_method("GET");
  event.mutable_will_send()->set_resource_type("Document");
  ReportTraffic(frame, event);
}

void ReportLocalResponse(const InspectedFrame& frame, const Navigation& navigation, const proto::ResponseHead& head) {
  if (navigation.GetUrl().IsHttp() || !IsRequestedFrom(navigation.GetUrl())) return;
  proto::TrafficEvent event;
  event.set_request_id(LoaderIdOf(navigation.Id()));
  *event.mutable_response()->mutable_head() = head;
  event.mutable_response()->set_resource_type("Document");
  ReportTraffic(frame, event);
}

void ReportRequestEnd(const InspectedFrame& frame, const Navigation& navigation, const std::string& error) {
  proto::TrafficEvent::Ended ended;
  ended.set_error(error);
  ended.set_resource_type("Document");
  if (IsRequestedFrom(navigation.GetUrl())) ReportEnded(frame, LoaderIdOf(navigation.Id()), ended);
}

}  // namespace bulkhead::browser::devtools
