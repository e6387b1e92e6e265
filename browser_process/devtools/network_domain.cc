// https://chromedevtools.github.io/devtools-protocol/tot/Network/

#include "base/ascii.h"
#include "base/base64.h"
#include "browser_process/devtools/network_events.h"
#include "browser_process/devtools/server.h"

namespace bulkhead::browser::devtools {
namespace {

template <bool kEnabled>
void SwitchNetwork(Session& session, Call call) {
  session.Switch(Events::kNetwork, kEnabled);
  session.traffic.set_reports(kEnabled);
  session.ApplySettings(std::move(call));
}

void SetCacheDisabled(Session& session, Call call, bool disabled) {
  session.traffic.set_bypasses_cache(disabled);
  session.ApplySettings(std::move(call));
}

void ClearBrowserCache(Session& session, Call call) {
  const std::optional<ContextId> context = session.FindContext(std::nullopt, call);
  if (!context) return;
  session.GetServer().GetBrowser().Network().ClearCache(*context);
  call.Reply();
}

void SetExtraHeaders(Session& session, Call call, const json::object& headers) {
  google::protobuf::RepeatedPtrField<proto::Header> checked;
  for (const auto& [name, value] : headers) {
    if (!value.is_string() || !AddCheckedHeader(name, value.get_string(), checked)) {
      return call.Fail("Invalid parameters: headers has an invalid name or value", kInvalidParams);
    }
  }
  *session.traffic.mutable_extra_headers() = std::move(checked);
  session.ApplySettings(std::move(call));
}

// A number that is not positive sets no limit.
void SetThrottle(proto::TrafficRules& rules, std::optional<double> latency, std::optional<double> download,
                 std::optional<double> upload) {
  rules.clear_throttle();
  if (latency > 0) rules.mutable_throttle()->set_latency_ms(*latency);
  if (download > 0) rules.mutable_throttle()->set_download_bytes_per_second(*download);
  if (upload > 0) rules.mutable_throttle()->set_upload_bytes_per_second(*upload);
}

void SetConditions(Session& session, Call call, bool offline, std::optional<double> latency,
                   std::optional<double> download, std::optional<double> upload) {
  SetThrottle(session.traffic, latency, download, upload);
  session.traffic.set_is_offline(offline);
  session.inspection.set_is_offline(offline);
  session.ApplySettings(std::move(call));
}

// The first rule that matches a request counts, and here each must match all.
void SetConditionsByRule(Session& session, Call call, std::optional<bool> offline, const json::array& rules) {
  std::optional<bool> rule_offline;
  std::optional<std::string> pattern;
  std::optional<double> latency;
  std::optional<double> download;
  std::optional<double> upload;
  if (!rules.empty()) {
    const json::object* rule = rules.front().if_object();
    if (!rule || !ReadParam(rule->if_contains("offline"), rule_offline) ||
        !ReadParam(rule->if_contains("urlPattern"), pattern) || !ReadParam(rule->if_contains("latency"), latency) ||
        !ReadParam(rule->if_contains("downloadThroughput"), download) ||
        !ReadParam(rule->if_contains("uploadThroughput"), upload)) {
      return call.Fail("Invalid parameters: matchedNetworkConditions", kInvalidParams);
    }
  }
  if (!pattern.value_or("").empty()) return call.Fail("Conditions for only some URLs cannot be emulated");
  SetThrottle(session.traffic, latency, download, upload);
  session.traffic.set_is_offline(offline.value_or(false) || rule_offline.value_or(false));
  session.Page().UpdateInspection();
  call.Reply({{"ruleIds", json::array()}});
}

void OverrideNetworkState(Session& session, Call call, bool offline) {
  session.inspection.set_is_offline(offline);
  session.ApplySettings(std::move(call));
}

void GetResponseBody(Session& session, Call call, const std::string& request_id) {
  session.GetServer().GetBrowser().Network().GetResponseBody(
      request_id, [call = std::move(call)](std::optional<std::string> body) mutable {
        if (!body) return call.Fail("No resource with given identifier found");
        const bool is_text = AsJsonText(*body) == *body;
        call.Reply({{"body", is_text ? *body : Base64Encode(*body)}, {"base64Encoded", !is_text}});
      });
}

// A page's session speaks for that page alone.
void IgnoreCertificateErrors(Session& session, Call call, bool ignores) {
  if (session.GetTarget().page) {
    session.traffic.set_ignores_certificate_errors(ignores);
    return session.ApplySettings(std::move(call));
  }
  session.GetServer().GetBrowser().Network().IgnoreCertificateErrors(ignores);
  call.Reply();
}

// There are no service workers, so either wish is met.
void SetBypassServiceWorker(Session&, Call call, bool) { call.Reply(); }

}  // namespace

bool AddCheckedHeader(std::string_view name, std::string_view value,
                      google::protobuf::RepeatedPtrField<proto::Header>& headers) {
  value = Trim(value, " \t");
  if (!IsHttpToken(name) || !IsHeaderValue(value)) return false;
  proto::Header& header = *headers.Add();
  header.set_name(name);
  header.set_value(value);
  return true;
}

Domain NetworkDomain() {
  return {
      PageMethod("Network.enable", SwitchNetwork<true>),
      PageMethod("Network.disable", SwitchNetwork<false>),
      PageMethod("Network.setCacheDisabled", SetCacheDisabled, {"cacheDisabled"}),
      PageMethod("Network.clearBrowserCache", ClearBrowserCache),
      PageMethod("Network.setExtraHTTPHeaders", SetExtraHeaders, {"headers"}),
      PageMethod("Network.emulateNetworkConditions", SetConditions,
                 {"offline", "latency", "downloadThroughput", "uploadThroughput"}),
      PageMethod("Network.emulateNetworkConditionsByRule", SetConditionsByRule,
                 {"offline", "matchedNetworkConditions"}),
      PageMethod("Network.overrideNetworkState", OverrideNetworkState, {"offline"}),
      PageMethod("Network.getResponseBody", GetResponseBody, {"requestId"}),
      PageMethod("Network.setBypassServiceWorker", SetBypassServiceWorker, {"bypass"}),
      AnyMethod("Security.setIgnoreCertificateErrors", IgnoreCertificateErrors, {"ignore"}),

  };
}

}  // namespace bulkhead::browser::devtools
