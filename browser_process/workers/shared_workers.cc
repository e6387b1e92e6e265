#include "browser_process/workers/shared_workers.h"

#include "browser_process/browser.h"
#include "browser_process/process_model/renderer_host.h"
#include "browser_process/tabs/frame_host.h"
#include "proto/renderer_network.pb.h"

namespace bulkhead::browser {

// https://html.spec.whatwg.org/multipage/workers.html#dom-sharedworker
Verdict SharedWorkers::Connect(const FrameHost& client, const proto::SharedWorkerScript& script,
                               ipc::Descriptors descriptors) {
  const std::optional<Url> url = Url::Parse(script.url());
  if (!url || descriptors.size() < 2 || !proto::StartFetch::Credentials_IsValid(script.credentials()) ||
      (script.has_source() && url->Scheme() != "blob")) {
    return Lie("a malformed request for a shared worker");
  }
  const auto refuse = [&](const std::string& why) {
    proto::SharedWorkerNews news;
    news.set_failure("The shared worker " + url->Href().substr(0, 4096) + " was refused: " + why + ".");
    ipc::Peer<proto::SharedWorkerNews, proto::SharedWorkerNews>(std::move(descriptors[0]), browser_.IoRunner())
        .Send(news);
    return Verdict();
  };

  const Principal& principal = client.GetPrincipal();
  const std::optional<std::string> storage_key = principal.StorageKey();
  if (!storage_key || principal.origin.IsOpaque() ||
      (url->Scheme() != "data" && !Origin::Of(*url).IsSameOrigin(principal.origin))) {
    return refuse("it is not of this document's origin");
  }
  const Key key = {client.Context(), *storage_key, url->Href(), script.name()};
  if (const auto found = workers_.find(key); found != workers_.end()) {
    if (found->second.is_module != script.is_module() || found->second.credentials != script.credentials()) {
      return refuse("it is already running with another `type` or `credentials`");
    }
  } else if (url->Scheme() == "blob" && !script.has_source()) {
    return refuse("its object URL could not be read");
  } else if (workers_.size() == kMaxWorkers) {
    return refuse("at most " + std::to_string(kMaxWorkers) + " can run at once");
  } else if (!Start(key, client, script,
                    descriptors.size() > 2 ? ipc::MakeDescriptors(std::move(descriptors[2])) : ipc::Descriptors())) {
    return refuse("the browser has no descriptor left");
  }
  AddClient(key, std::move(descriptors[0]), std::move(descriptors[1]));
  return {};
}

bool SharedWorkers::Start(const Key& key, const FrameHost& client, const proto::SharedWorkerScript& script,
                          ipc::Descriptors source) {
  auto [ours, theirs] = ipc::CreateSocketPair();
  if (!ours) return false;
  Principal principal = client.GetPrincipal();
  const Url url = Url::Parse(script.url()).value();
  if (url.Scheme() != "blob") principal.url = url;
  if (url.Scheme() == "data") principal.origin = Origin::Of(url);
  RendererHost& renderer = browser_.Renderers().AssignToSharedWorker(client.Context(), principal);

  proto::BrowserToRenderer message;
  *message.mutable_start_shared_worker()->mutable_script() = script;
  message.mutable_start_shared_worker()->set_is_secure_context(principal.is_secure_context);
  message.mutable_start_shared_worker()->set_storage_key(principal.StorageKey().value_or(""));
  message.mutable_start_shared_worker()->set_creator_url(client.GetPrincipal().url.Href());
  source.insert(source.begin(), std::move(theirs));
  renderer.Send(message, std::move(source));

  Worker& worker = workers_[key];
  worker.renderer = renderer.Id();
  worker.is_module = script.is_module();
  worker.credentials = script.credentials();
  // However its process ends, this socket closes.
  worker.endpoint.emplace(
      ipc::Peer<proto::SharedWorkerNews, proto::BrowserToSharedWorker>(std::move(ours), browser_.IoRunner()),
      [this, key](const ipc::Received<proto::SharedWorkerNews>& received) { OnNews(key, received.message); },
      [this, key](ipc::CloseReason) { End(key); });
  return true;
}

void SharedWorkers::AddClient(const Key& key, UniqueFd lease, UniqueFd port) {
  Worker& worker = workers_.at(key);
  const auto client = worker.clients.emplace(worker.clients.end());
  const auto on_gone = [this, key, &worker, client](ipc::CloseReason) {
    worker.clients.size() == 1 ? End(key) : void(worker.clients.erase(client));
  };
  client->emplace(
      ipc::Peer<proto::SharedWorkerNews, proto::SharedWorkerNews>(std::move(lease), browser_.IoRunner()),
      [](const ipc::Received<proto::SharedWorkerNews>&) {}, on_gone);
  proto::BrowserToSharedWorker message;
  message.set_add_client(true);
  worker.endpoint->Send(message, ipc::MakeDescriptors(std::move(port)));
}

// A worker has no console of its own, so it borrows that of its oldest client.
void SharedWorkers::OnNews(const Key& key, const proto::SharedWorkerNews& news) {
  const Worker& worker = workers_.at(key);
  if (news.has_console_message()) return worker.clients.front()->Send(news);
  for (const std::optional<Lease>& client : worker.clients) {
    if (news.has_failure()) client->Send(news);
  }
  End(key);
}

void SharedWorkers::End(const Key& key) {
  const auto ended = workers_.extract(key);
  browser_.Renderers().End(ended.mapped().renderer, "");
}

}  // namespace bulkhead::browser
