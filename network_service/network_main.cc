#include "network_service/network_main.h"

#include <map>

#include "base/check.h"
#include "ipc/payload.h"
#include "network_service/loader/document_client.h"
#include "network_service/loader/download_fetch.h"

namespace bulkhead::network {
namespace {

// Carries out the browser's orders, which it trusts.
class NetworkService {
 public:
  NetworkService(UniqueFd channel, SealFunction seal)
      : seal_(seal),
        browser_(
            std::move(channel), [this](ipc::Received<proto::BrowserToNetwork> received) { OnMessage(received); },
            [](ipc::CloseReason) { MessageLoop::Current().Quit(); }) {}

 private:
  void OnMessage(ipc::Received<proto::BrowserToNetwork>& received) {
    const proto::BrowserToNetwork& message = received.message;
    switch (message.body_case()) {
      case proto::BrowserToNetwork::kSettings: return OnSettings(message.settings());
      case proto::BrowserToNetwork::kStartNavigation:
        return OnStartNavigation(message.start_navigation(), received.descriptors);
      case proto::BrowserToNetwork::kCancelNavigation:
        navigations_.erase(message.cancel_navigation().navigation_id());
        return;
      case proto::BrowserToNetwork::kAddDocument:
        return OnAddDocument(message.add_document(), received.TakeDescriptor());
      case proto::BrowserToNetwork::kChangeCookie:
        return Context(message.change_cookie().context_id()).Cookies().Apply(message.change_cookie());
      case proto::BrowserToNetwork::kSetProxy:
        return Context(message.set_proxy().context_id())
            .SetProxy(ProxyRules::Parse(message.set_proxy().server(), message.set_proxy().bypass_list()).value());
      case proto::BrowserToNetwork::kIgnoreCertificateErrors:
        settings_.ignores_certificate_errors = message.ignore_certificate_errors();
        return;
      case proto::BrowserToNetwork::kClearCache: return Context(message.clear_cache()).ClearCaches();
      case proto::BrowserToNetwork::kSetTrafficRules: return traffic_.SetRules(message.set_traffic_rules());
      case proto::BrowserToNetwork::kDecide: return traffic_.Decide(message.decide(), received.descriptors);
      case proto::BrowserToNetwork::kGetResponseBody:
        return OnGetResponseBody(message.get_response_body(), received.request_id);
      case proto::BrowserToNetwork::kStartDownload: return OnStartDownload(message.start_download());
      case proto::BrowserToNetwork::kDownloadWritten:
        return downloads_.at(message.download_written().id()).OnBytesWritten(message.download_written().count());
      case proto::BrowserToNetwork::kEndDownload: downloads_.erase(message.end_download()); return;

      case proto::BrowserToNetwork::kDropContext: return OnDropContext(message.drop_context());
      case proto::BrowserToNetwork::BODY_NOT_SET: NOTREACHED();
    }
  }

  void OnSettings(const proto::NetworkSettings& message) {
    settings_ = {message.user_agent(), HostResolverRules::Parse(message.host_resolver_rules()).value(),
                 message.site_root(), message.ignores_certificate_errors()};
    settings_.unsafe_sites = UnsafeSites(message.unsafe_sites());
    if (!message.proxy_server().empty())
      settings_.proxy = ProxyRules::Parse(message.proxy_server(), message.proxy_bypass_list()).value();
    if (seal_) seal_(settings_.site_root);
  }

  void OnStartNavigation(const proto::StartNavigationFetch& message, const ipc::Descriptors& descriptors) {
    FetchRequest request = {.http = {.url = Url::Parse(message.url()).value(), .method = "GET"},
                            .client = std::nullopt,
                            .referrer = Url::Parse(message.referrer()),
                            .referrer_policy = ReferrerPolicyNumbered(message.referrer_policy()),
                            .is_navigation = true,
                            .frame_id = message.frame_id(),
                            .navigation_id = message.navigation_id()};
    request.redirect_rules = message.redirect_rules();
    if (message.is_reload()) request.cache = proto::StartFetch::NO_CACHE;
    if (message.has_initiator()) request.client = FetchClient::From(message.initiator());
    if (message.has_embedder()) request.embedder = FetchClient::From(message.embedder());
    if (message.has_post_body()) {
      request.http.method = "POST";
      request.http.headers.Append("Content-Type", message.content_type());
      request.http.body =
          std::make_shared<const std::string>(ipc::ReadPayload(message.post_body(), descriptors).value_or(""));
    }
    navigations_.try_emplace(message.navigation_id(), browser_, message.navigation_id(), Context(message.context_id()),
                             std::move(request));
  }

  void OnAddDocument(const proto::AddDocument& message, UniqueFd channel) {
    const uint64_t key = ++last_document_key_;
    auto on_gone = [this, key, renderer_id = message.renderer_id(),
                    context_id = message.context_id()](std::string_view lie) {
      if (!lie.empty()) ReportBadClient(renderer_id, lie);
      documents_.at(key).LeaveKeepalivesTo(orphans_[context_id]);
      documents_.erase(uint64_t{key});
    };
    const auto [document, added] =
        documents_.try_emplace(key, std::move(channel), Context(message.context_id()),
                               FetchClient::From(message.client()), message.frame_id(), on_gone);
    if (message.navigation_id() == 0) return;
    traffic_.ForgetBodies(message.frame_id(), message.navigation_id());

    const auto navigation = navigations_.extract(message.navigation_id());
    document->second.AdoptNavigation(navigation ? &navigation.mapped() : nullptr);
  }

  void OnStartDownload(uint32_t id) {
    const auto navigation = navigations_.extract(id);
    downloads_.try_emplace(id, browser_, id, navigation ? &navigation.mapped() : nullptr);
  }

  void OnGetResponseBody(const std::string& id, ipc::RequestId request_id) {
    traffic_.ReadBody(id, [browser = BrowserPeer(browser_), request_id](std::optional<std::string_view> body) {
      proto::NetworkToBrowser reply;
      ipc::Descriptors descriptors =
          body ? ipc::WritePayload(*body, *reply.mutable_response_body()) : ipc::Descriptors();
      browser.Reply(request_id, reply, std::move(descriptors));
    });
  }

  // The browser has already cancelled the context's navigations and downloads.
  void OnDropContext(uint32_t id) {
    orphans_.erase(id);
    const auto context = contexts_.extract(id);
    if (context)
      std::erase_if(documents_, [&](const auto& entry) { return &entry.second.Context() == &context.mapped(); });
  }

  void ReportBadClient(uint32_t renderer_id, std::string_view lie) {
    proto::NetworkToBrowser message;
    message.mutable_bad_client()->set_renderer_id(renderer_id);
    message.mutable_bad_client()->set_reason(lie);
    browser_.Send(message);
  }

  NetworkContext& Context(uint32_t id) {
    const auto report_change = [this, id](const proto::Cookie& cookie, bool removed) {
      proto::NetworkToBrowser message;
      message.mutable_cookie_changed()->set_context_id(id);
      *message.mutable_cookie_changed()->mutable_cookie() = cookie;
      message.mutable_cookie_changed()->set_removed(removed);
      browser_.Send(message);
    };
    return contexts_.try_emplace(id, settings_, traffic_, report_change).first->second;
  }

  SealFunction seal_;
  ipc::Endpoint<proto::BrowserToNetwork, proto::NetworkToBrowser> browser_;
  Settings settings_;
  TrafficMonitor traffic_{browser_};

  std::map<uint32_t, NetworkContext> contexts_;
  std::map<uint32_t, OrphanedFetches> orphans_;  // By context.
  std::map<uint32_t, NavigationFetch> navigations_;
  std::map<uint32_t, DownloadFetch> downloads_;
  std::map<uint64_t, DocumentClient> documents_;
  uint64_t last_document_key_ = 0;
};

}  // namespace

void Run(UniqueFd browser_channel, SealFunction seal) {
  curl_global_init(CURL_GLOBAL_DEFAULT);
  MessageLoop loop(PumpType::kIo);
  NetworkService service(std::move(browser_channel), seal);
  loop.Run();
}

}  // namespace bulkhead::network
