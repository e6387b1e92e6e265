// https://chromedevtools.github.io/devtools-protocol/tot/Network/

#include "base/ascii.h"
#include "browser_process/devtools/method.h"
#include "browser_process/devtools/network_events.h"

namespace bulkhead::browser::devtools {
namespace {

json::object DescribeResponse(const proto::ResponseHead& head) {
  json::object headers;
  for (const proto::Header& header : head.headers()) {
    json::value& value = headers[AsJsonText(header.name())];
    value = (value.is_string() ? std::string(value.get_string()) + '\n' : "") + AsJsonText(header.value());
  }
  std::string_view url = head.url();
  return {{"url", TakeUntil(url, "#")}, {"status", head.status()},      {"statusText", AsJsonText(head.status_text())},
          {"headers", headers},         {"mimeType", head.mime_type()}, {"charset", AsJsonText(head.charset())}};
}

// Nothing is requested for about:blank.
void EmitAbout(const InspectedFrame& frame, const Navigation& navigation, std::string_view method,
               json::object params) {
  if (navigation.GetUrl().Scheme() == "about" || navigation.GetUrl().Scheme() == "chrome-error") return;
  params["requestId"] = params["loaderId"] = LoaderIdOf(navigation.Id());
  params["frameId"] = frame.Id();
  params["type"] = "Document";
  params["timestamp"] = Timestamp();
  frame.Page().Emit(Events::kNetwork, method, params);
}

// There is no cache, so either wish is met.
void SetCacheDisabled(Session&, Call call, bool) { call.Reply(); }

}  // namespace

void ReportRequest(const InspectedFrame& frame, const Navigation& navigation, const proto::ResponseHead* redirect) {
  const Url& url = navigation.GetUrl();
  json::object request = {{"url", url.HrefWithoutFragment()},
                          {"method", navigation.Request().body && url.IsHttp() ? "POST" : "GET"},
                          {"headers", json::object()}};
  if (url.Fragment()) request["urlFragment"] = '#' + *url.Fragment();
  json::object params = {{"request", request},
                         {"documentURL", url.Href()},
                         {"initiator", json::object{{"type", navigation.Request().initiator ? "script" : "other"}}},
                         {"redirectHasExtraInfo", false}};
  if (redirect) params["redirectResponse"] = DescribeResponse(*redirect);
  EmitAbout(frame, navigation, "Network.requestWillBeSent", std::move(params));
}

void ReportResponse(const InspectedFrame& frame, const Navigation& navigation, const proto::ResponseHead& head) {
  EmitAbout(frame, navigation, "Network.responseReceived",
            {{"response", DescribeResponse(head)}, {"hasExtraInfo", false}});
}

void ReportRequestEnd(const InspectedFrame& frame, const Navigation& navigation, const std::string& error) {
  if (error.empty()) return EmitAbout(frame, navigation, "Network.loadingFinished", {});
  EmitAbout(frame, navigation, "Network.loadingFailed",
            {{"errorText", AsJsonText(error)}, {"canceled", error == "net::ERR_ABORTED"}});
}

Domain NetworkDomain() {
  return {
      PageMethod("Network.enable", EnableEvents<Events::kNetwork>),
      PageMethod("Network.disable", DisableEvents<Events::kNetwork>),
      PageMethod("Network.setCacheDisabled", SetCacheDisabled, {"cacheDisabled"}),
  };
}

}  // namespace bulkhead::browser::devtools
