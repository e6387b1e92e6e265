#include "browser_process/process_model/network_host.h"

#include "browser_process/browser.h"
#include "browser_process/tabs/frame_host.h"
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
  endpoint_->Send(message);
  for (const auto& [id, context] : browser_.Contexts()) {
    message.mutable_restore_cookie()->set_context_id(std::to_underlying(id));
    for (const auto& [key, cookie] : context.Cookies()) {
      *message.mutable_restore_cookie()->mutable_cookie() = cookie;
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
  start.set_url(navigation.GetUrl().Href());
  const NavigationRequest& request = navigation.Request();
  if (request.initiator) {
    *start.mutable_initiator() = request.initiator->principal.AsFetchClient();
    start.set_referrer(request.initiator->referrer.Href());
    start.set_referrer_policy(std::to_underlying(request.initiator->referrer_policy));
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

UniqueFd NetworkHost::OpenDocumentChannel(RendererId renderer, ContextId context, const Principal& principal,
                                          std::optional<NavigationId> navigation) {
  auto [for_renderer, for_network] = ipc::CreateSocketPair();
  if (!for_renderer) return {};
  EnsureStarted();
  proto::BrowserToNetwork message;
  proto::AddDocument& document = *message.mutable_add_document();
  document.set_renderer_id(std::to_underlying(renderer));
  document.set_context_id(std::to_underlying(context));
  *document.mutable_client() = principal.AsFetchClient();
  if (navigation) {
    document.set_navigation_id(std::to_underlying(*navigation));
    navigations_.erase(*navigation);
  }
  endpoint_->Send(message, ipc::MakeDescriptors(std::move(for_network)));
  return std::move(for_renderer);
}

void NetworkHost::DropContext(ContextId id) {
  proto::BrowserToNetwork message;
  message.set_drop_context(std::to_underlying(id));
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
    case proto::NetworkToBrowser::BODY_NOT_SET: return OnGone();
  }
}

void NetworkHost::OnGone() {
  endpoint_.reset();
  process_.reset();
  // A failure may start a new navigation, or end another, so each is looked up afresh.
  for (const auto& [id, lost] : std::map(navigations_)) {
    if (navigations_.contains(id)) lost->Fail("net::ERR_NETWORK_CHANGED (the network service has gone)");
  }
}

Navigation* NetworkHost::FindNavigation(uint32_t id) const {
  const auto found = navigations_.find(NavigationId{id});
  return found == navigations_.end() ? nullptr : found->second;
}

}  // namespace bulkhead::browser
