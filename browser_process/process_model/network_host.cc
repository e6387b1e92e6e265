#include "browser_process/process_model/network_host.h"

#include "browser_process/browser.h"
#include "browser_process/tabs/tab.h"
#include "ipc/payload.h"

namespace bulkhead::browser {

void NetworkHost::EnsureStarted() {
  if (endpoint_) return;
  auto [ours, theirs] = ipc::CreateSocketPair();
  process_ = browser_.Launcher().Launch(ChildKind::kNetwork, std::move(theirs));
  endpoint_.emplace(
      ipc::Peer<proto::NetworkToBrowser, proto::BrowserToNetwork>(std::move(ours), browser_.IoRunner()),
      [this](const ipc::Received<proto::NetworkToBrowser>& received) { OnMessage(received.message); },
      [this](ipc::CloseReason) { OnGone(); });

  proto::BrowserToNetwork message;
  proto::NetworkSettings& settings = *message.mutable_settings();
  settings.set_user_agent(browser_.GetSettings().user_agent);
  settings.set_host_resolver_rules(browser_.GetSettings().host_resolver_rules);
  settings.set_site_root(browser_.GetSettings().site_root);
  settings.set_unsafe_sites(browser_.GetSettings().unsafe_sites);
  settings.set_proxy_server(browser_.GetSettings().proxy_server);
  settings.set_proxy_bypass_list(browser_.GetSettings().proxy_bypass_list);
  settings.set_ignores_certificate_errors(browser_.GetSettings().ignores_certificate_errors);
  endpoint_->Send(message);
  if (certificate_rule_) endpoint_->Send(*certificate_rule_);
  for (const auto& [id, proxy] : proxies_) endpoint_->Send(proxy);
  for (const auto& [id, rules] : rules_) endpoint_->Send(rules);
  for (const auto& [id, context] : browser_.Contexts()) {
    message.mutable_change_cookie()->set_context_id(std::to_underlying(id));
    for (const auto& [key, cookie] : context.Cookies()) {
      *message.mutable_change_cookie()->mutable_cookie() = cookie;
      endpoint_->Send(message);
    }
  }
}

void NetworkHost::StartNavigation(Navigation& navigation) {
  EnsureStarted();
  navigations_[navigation.Id()] = &navigation;
  proto::BrowserToNetwork message;
  proto::StartNavigationFetch& start = *message.mutable_start_navigation();
  start.set_navigation_id(std::to_underlying(navigation.Id()));
  start.set_context_id(std::to_underlying(navigation.Frame().Context()));
  start.set_frame_id(std::to_underlying(navigation.Frame().Id()));
  start.set_url(navigation.GetUrl().Href());
  start.set_is_reload(navigation.Cause().is_reload);
  *start.mutable_redirect_rules() = navigation.RulesForRedirects();
  const NavigationRequest& request = navigation.Request();
  if (request.initiator) {
    *start.mutable_initiator() = request.initiator->principal.AsFetchClient();
    start.set_referrer(request.initiator->referrer.Href());
    start.set_referrer_policy(std::to_underlying(request.initiator->referrer_policy));
  } else if (request.referrer) {
    start.set_referrer(request.referrer->Href());
    start.set_referrer_policy(std::to_underlying(request.referrer_policy));
  }
  if (const FrameHost* parent = navigation.Frame().Parent())
    *start.mutable_embedder() = parent->GetPrincipal().AsFetchClient();
  ipc::Descriptors descriptors;
  if (request.body) {
    start.set_content_type(request.body->content_type);
    descriptors = ipc::WritePayload(request.body->bytes, *start.mutable_post_body());
  }
  endpoint_->Send(message, std::move(descriptors));
}

void NetworkHost::CancelNavigation(NavigationId id) {
  if (!navigations_.erase(id) || !endpoint_) return;
  proto::BrowserToNetwork message;
  message.mutable_cancel_navigation()->set_navigation_id(std::to_underlying(id));
  endpoint_->Send(message);
}

UniqueFd NetworkHost::OpenDocumentChannel(RendererId renderer, ContextId context, FrameId frame,
                                          const Principal& principal, std::optional<NavigationId> navigation) {
  auto [for_renderer, for_network] = ipc::CreateSocketPair();
  if (!for_renderer) return {};
  EnsureStarted();
  proto::BrowserToNetwork message;
  proto::AddDocument& document = *message.mutable_add_document();
  document.set_renderer_id(std::to_underlying(renderer));
  document.set_context_id(std::to_underlying(context));
  document.set_frame_id(std::to_underlying(frame));
  *document.mutable_client() = principal.AsFetchClient();
  if (navigation) {
    document.set_navigation_id(std::to_underlying(*navigation));
    navigations_.erase(*navigation);
  }
  endpoint_->Send(message, ipc::MakeDescriptors(std::move(for_network)));
  return std::move(for_renderer);
}

void NetworkHost::StartDownload(NavigationId id) { ReadBody(id, nullptr); }

void NetworkHost::ReadBody(NavigationId id, BodyReader reader) {
  navigations_.erase(id);
  downloads_[id] = std::move(reader);
  proto::BrowserToNetwork message;
  message.set_start_download(std::to_underlying(id));
  SendIfRunning(message);
}

void NetworkHost::DidWriteDownload(NavigationId id, size_t count) {
  proto::BrowserToNetwork message;
  message.mutable_download_written()->set_id(std::to_underlying(id));
  message.mutable_download_written()->set_count(count);
  if (downloads_.contains(id)) SendIfRunning(message);
}

void NetworkHost::EndDownload(NavigationId id) {
  proto::BrowserToNetwork message;
  message.set_end_download(std::to_underlying(id));
  if (downloads_.erase(id)) SendIfRunning(message);
}

void NetworkHost::SetProxy(ContextId context, const std::string& server, const std::string& bypass_list) {
  proto::ContextProxy& proxy = *proxies_[context].mutable_set_proxy();
  proxy.set_context_id(std::to_underlying(context));
  proxy.set_server(server);
  proxy.set_bypass_list(bypass_list);
  SendIfRunning(proxies_[context]);
}

void NetworkHost::IgnoreCertificateErrors(bool ignores) {
  certificate_rule_.emplace().set_ignore_certificate_errors(ignores);
  SendIfRunning(*certificate_rule_);
}

void NetworkHost::ClearCache(ContextId context) {
  proto::BrowserToNetwork message;
  message.set_clear_cache(std::to_underlying(context));
  SendIfRunning(message);
}

void NetworkHost::ChangeCookie(ContextId context, const proto::Cookie& cookie, bool removed) {
  proto::BrowserToNetwork message;
  proto::CookieChange& change = *message.mutable_change_cookie();
  change.set_context_id(std::to_underlying(context));
  *change.mutable_cookie() = cookie;
  change.set_removed(removed);
  browser_.FindContext(context)->ApplyCookieChange(change);
  SendIfRunning(message);
}

void NetworkHost::SetRules(FrameId frame, const proto::TrafficRules& rules) {
  proto::FrameTraffic& traffic = *rules_[frame].mutable_set_traffic_rules();
  if (traffic.rules().SerializeAsString() == rules.SerializeAsString()) return;
  traffic.set_frame_id(std::to_underlying(frame));
  *traffic.mutable_rules() = rules;
  SendIfRunning(rules_[frame]);
}

void NetworkHost::DropFrame(FrameId frame) {
  const auto entry = rules_.extract(frame);
  if (!entry) return;
  entry.mapped().mutable_set_traffic_rules()->clear_rules();
  entry.mapped().mutable_set_traffic_rules()->set_has_gone(true);
  SendIfRunning(entry.mapped());
}

void NetworkHost::DropContext(ContextId id) {
  proxies_.erase(id);
  proto::BrowserToNetwork message;
  message.set_drop_context(std::to_underlying(id));
  SendIfRunning(message);
}

void NetworkHost::Decide(proto::RequestDecision decision, const std::optional<std::string>& body) {
  if (!endpoint_) return;
  ipc::Descriptors descriptors = body ? ipc::WritePayload(*body, *decision.mutable_body()) : ipc::Descriptors();
  proto::BrowserToNetwork message;
  *message.mutable_decide() = std::move(decision);
  endpoint_->Send(message, std::move(descriptors));
}

void NetworkHost::GetResponseBody(const std::string& request_id,
                                  std::move_only_function<void(std::optional<std::string>)> callback) {
  if (!endpoint_) return callback(std::nullopt);
  proto::BrowserToNetwork message;
  message.set_get_response_body(request_id);
  endpoint_->Request(message, {}, [callback = std::move(callback)](const auto& reply) mutable {
    const bool has_body = reply && reply->message.has_response_body();
    callback(has_body ? ipc::ReadPayload(reply->message.response_body(), reply->descriptors) : std::nullopt);
  });
}

void NetworkHost::SendIfRunning(const proto::BrowserToNetwork& message) const {
  if (endpoint_) endpoint_->Send(message);
}

void NetworkHost::OnMessage(const proto::NetworkToBrowser& message) {
  browser_.Launcher().NoteStarted(ChildKind::kNetwork);
  switch (message.body_case()) {
    case proto::NetworkToBrowser::kNavigationRedirected:
      if (Navigation* navigation = FindNavigation(message.navigation_redirected().navigation_id())) {
        navigation->OnRedirect(message.navigation_redirected());
      }
      return;
    case proto::NetworkToBrowser::kNavigationResponded:
      if (Navigation* navigation = FindNavigation(message.navigation_responded().navigation_id())) {
        navigation->OnNetworkResponse(message.navigation_responded());
      }
      return;
    case proto::NetworkToBrowser::kNavigationFailed:
      if (Navigation* navigation = FindNavigation(message.navigation_failed().navigation_id())) {
        navigation->Fail(message.navigation_failed().error());
      }
      return;
    case proto::NetworkToBrowser::kCookieChanged:
      if (BrowserContext* context = browser_.FindContext(ContextId{message.cookie_changed().context_id()})) {
        context->ApplyCookieChange(message.cookie_changed());
      }
      return;
    case proto::NetworkToBrowser::kBadClient:
      return browser_.Renderers().EndForBadMessage(RendererId{message.bad_client().renderer_id()},
                                                   message.bad_client().reason());
    case proto::NetworkToBrowser::kTraffic: return OnTraffic(message.traffic());
    case proto::NetworkToBrowser::kDownloadData: {
      const proto::DownloadData& data = message.download_data();
      return OnDownloadData(NavigationId{data.id()}, data.bytes(), data.ended(), data.error());
    }
    case proto::NetworkToBrowser::kResponseBody:
    case proto::NetworkToBrowser::BODY_NOT_SET: return OnGone();
  }
}

void NetworkHost::OnTraffic(const proto::TrafficEvent& event) {
  // Clients have already heard that a cancelled navigation is over.
  if (event.navigation_id() && !FindNavigation(event.navigation_id())) return;
  if (FrameHost* frame = browser_.FindFrame(FrameId{event.frame_id()}))
    frame->GetTab().Notify(&TabObserver::OnTraffic, *frame, event);
}

void NetworkHost::OnDownloadData(NavigationId id, const std::string& bytes, bool ended, const std::string& error) {
  if (!downloads_.contains(id)) return;
  // A copy, since it may end the download.
  const BodyReader reader = downloads_.at(id);
  if (!reader) return ended ? browser_.Downloads().End(id, error) : browser_.Downloads().Append(id, bytes);
  DidWriteDownload(id, bytes.size());
  reader(bytes, ended, error);
}

void NetworkHost::OnGone() {
  endpoint_.reset();
  process_.reset();
  for (const auto& [id, reader] : std::map(downloads_)) OnDownloadData(id, "", true, "net::ERR_NETWORK_CHANGED");
  const std::string error = browser_.Launcher()
                                .WhyItCannotStart(ChildKind::kNetwork)
                                .value_or("net::ERR_NETWORK_CHANGED (the network service has gone)");
  // A failure may start a new navigation, or end another, so each is looked up afresh.
  for (const auto& [id, lost] : std::map(navigations_)) {
    if (navigations_.contains(id)) lost->Fail(error);
  }
}

Navigation* NetworkHost::FindNavigation(uint32_t id) const {
  const auto found = navigations_.find(NavigationId{id});
  return found == navigations_.end() ? nullptr : found->second;
}

}  // namespace bulkhead::browser
