#pragma once

#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "renderer_process/loader/fetcher.h"
#include "renderer_process/scheduler/event_loop.h"

namespace bulkhead::testing {

// Answers from a table, by path, a task for each step. Any other path is a network error, except /never.
class FakeFetcher final : public loader::Fetcher {
 public:
  struct Reply {
    loader::Response response;
    std::vector<std::string> chunks;
    bool ends = true;
  };

  Reply& Serve(const std::string& path, std::vector<std::string> chunks, const std::string& type = "text/plain") {
    Reply& reply = replies_[path] = {.response = {.status_text = "OK"}, .chunks = std::move(chunks)};
    reply.response.headers.Append("Content-Type", type);
    return reply;
  }

  std::unique_ptr<loader::FetchHandle> Start(loader::Request request, loader::FetchCallbacks given) override {
    auto handle = std::make_unique<Handle>(live_handles);
    const auto callbacks = std::make_shared<loader::FetchCallbacks>(std::move(given));
    const auto post = [&](Task task) { handle->tasks.Post(scheduler::TaskSource::kNetworking, std::move(task)); };
    const std::string path = request.url.Pathname();
    const loader::FetchResult result = FetchSync(std::move(request));
    if (result) {
      post([=] { callbacks->on_response ? callbacks->on_response(Head(*result)) : void(); });
      for (const std::string& chunk : replies_[path].chunks) {
        if (callbacks->on_data) post([=] { callbacks->on_data(chunk); });
      }
    }
    if (path == "/never" || (result && !replies_[path].ends)) return handle;
    post([=] { callbacks->on_done(result && callbacks->on_data ? Head(*result) : result); });
    return handle;
  }

  loader::FetchResult FetchSync(loader::Request request) override {
    const auto found = replies_.find(request.url.Pathname());
    requests.push_back(std::move(request));
    if (found == replies_.end()) return std::unexpected("net::ERR_CONNECTION_REFUSED");
    loader::Response response = found->second.response;
    response.url = requests.back().url;
    for (const std::string& chunk : found->second.chunks) response.body += chunk;
    return response;
  }

  void Preload(loader::Request) override {}

  std::vector<loader::Request> requests;
  std::shared_ptr<int> live_handles = std::make_shared<int>();

 private:
  struct Handle final : loader::FetchHandle {
    explicit Handle(std::shared_ptr<int> counter) : count(std::move(counter)) { ++*count; }
    ~Handle() override { --*count; }

    std::shared_ptr<int> count;
    scheduler::TaskGroup tasks;
  };

  static loader::Response Head(loader::Response response) {
    response.body.clear();
    return response;
  }

  std::map<std::string, Reply> replies_;
};

}  // namespace bulkhead::testing
