#include "renderer_process/loader/fetch_messages.h"

#include "base/ascii.h"
#include "ipc/payload.h"
#include "ipc/security_policies.h"

namespace bulkhead::loader {

ipc::Descriptors WriteStartFetch(uint64_t id, const Request& request, proto::StartFetch& message) {
  message.set_id(id);
  message.set_url(request.url.Href());
  message.set_method(request.method);
  for (const auto& [name, value] : request.headers) {
    if (IsForbiddenRequestHeader(name, value)) continue;
    proto::Header& header = *message.add_headers();
    header.set_name(name);
    header.set_value(Trim(value, kHttpWhitespace));
  }
  message.set_mode(static_cast<proto::StartFetch::Mode>(request.mode));
  message.set_credentials(static_cast<proto::StartFetch::Credentials>(request.credentials));
  message.set_cache(static_cast<proto::StartFetch::Cache>(request.cache));
  message.set_redirect(static_cast<proto::StartFetch::Redirect>(request.redirect));
  message.set_destination(static_cast<proto::StartFetch::Destination>(request.destination));
  message.set_referrer_policy(std::to_underlying(request.referrer_policy.value_or(ReferrerPolicy{})));
  message.set_is_xhr(request.is_xhr);
  message.set_is_event_source(request.is_event_source);
  message.set_keepalive(request.keepalive);
  message.set_reports_upload(request.reports_upload);
  message.set_is_from_opaque_origin(request.is_from_opaque_origin);
  if (request.upgrades_insecure) message.mutable_redirect_rules()->set_upgrades_insecure(true);
  if (!request.redirect_rules.empty())
    ipc::WriteRedirectRules(request.redirect_rules, *message.mutable_redirect_rules());
  for (const std::string& name : request.subprotocols) message.add_subprotocols(name);
  if (request.referrer) message.set_referrer(request.referrer->Href());
  return request.body.empty() ? ipc::Descriptors() : ipc::WritePayload(request.body, *message.mutable_body());
}

NetworkTiming ReadNetworkTiming(const proto::NetworkTiming& timing) {
  const auto at = [](int64_t microseconds) { return TimeTicks(std::chrono::microseconds(microseconds)); };
  return {at(timing.hop_start()), at(timing.resolved()),      at(timing.tls_start()),
          at(timing.connected()), at(timing.request_start()), at(timing.response_start()),
          timing.protocol(),      timing.is_from_cache(),     timing.redirect_count()};
}

Response ReadResponseHead(const proto::ResponseHead& head) {
  Response response = {.type = static_cast<ResponseType>(head.type()),
                       .url = Url::Parse(head.url()).value_or(Url()),
                       .redirected = head.redirected(),
                       .status = static_cast<int>(head.status()),
                       .status_text = head.status_text(),
                       .mime_type = head.mime_type(),
                       .charset = head.charset()};
  for (const proto::Header& header : head.headers()) response.headers.Append(header.name(), header.value());
  if (head.has_timing()) response.timing = ReadNetworkTiming(head.timing());
  return response;
}

}  // namespace bulkhead::loader
