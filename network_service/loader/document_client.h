#pragma once

#include <expected>
#include <map>
#include <memory>
#include <set>
#include <string_view>

#include "network_service/loader/navigation_fetch.h"
#include "network_service/loader/orphaned_fetches.h"
#include "network_service/loader/update_writer.h"

namespace bulkhead::network {

// Serves one document's channel. Its URL came from the browser, and stands for the renderer in every check.
class DocumentClient {
 public:
  // `lie` is empty if the renderer just closed the channel. The handler destroys this client.
  using GoneHandler = std::move_only_function<void(std::string_view lie)>;

  DocumentClient(UniqueFd channel, NetworkContext& context, FetchClient client, uint32_t frame_id, GoneHandler on_gone);
  ~DocumentClient();

  const NetworkContext& Context() const { return context_; }

  // `navigation` is null if the network service that had it has died.
  void AdoptNavigation(NavigationFetch* navigation);
  // The last thing that it does.
  void LeaveKeepalivesTo(OrphanedFetches& heir);

 private:
  class Fetch;
  using Verdict = std::expected<void, std::string_view>;

  Verdict OnMessage(const ipc::Received<proto::RendererToNetwork>& received);
  Verdict OnStartFetch(const proto::StartFetch& message, const ipc::Descriptors& descriptors);
  Verdict OnSendOnSocket(const proto::SendOnSocket& message, const ipc::Descriptors& descriptors);
  void OnPauseFetch(const proto::PauseFetch& message);
  Verdict OnBodyBytesTaken(size_t count);
  void OnCookieRequest(const ipc::Received<proto::RendererToNetwork>& received);
  Fetch& AddFetch(uint64_t id);
  void Resume(uint64_t id);

  NetworkContext& context_;
  const FetchClient client_;
  const uint32_t frame_id_;

  GoneHandler on_gone_;
  ipc::Endpoint<proto::RendererToNetwork, proto::NetworkToRenderer> renderer_;
  UpdateWriter writer_;
  std::map<uint64_t, std::unique_ptr<Fetch>> fetches_;
  std::set<uint64_t> waiting_for_room_;
  uint64_t last_fetch_id_ = proto::NAVIGATION_FETCH;
};

}  // namespace bulkhead::network
