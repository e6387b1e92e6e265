#include "renderer_process/workers/shared_worker_connection.h"

#include "ipc/payload.h"
#include "renderer_process/scheduler/event_loop.h"
#include "renderer_process/web/messaging/port_bridge.h"

namespace bulkhead::workers {
namespace {

struct RefusedLease final : web::SharedWorkerLease {
  scheduler::TaskGroup tasks;
};

class SocketLease final : public web::SharedWorkerLease {
 public:
  SocketLease(UniqueFd socket, const TaskRunner& io, web::SharedWorkerRequest request)
      : request_(std::move(request)),
        endpoint_(
            {std::move(socket), io},
            [this](const ipc::Received<proto::SharedWorkerNews>& received) { OnNews(received.message); },
            [](ipc::CloseReason) {}) {}

  void OnNews(const proto::SharedWorkerNews& news) {
    tasks_.Post(scheduler::TaskSource::kDomManipulation, [this, news] {
      news.has_failure() ? request_.on_failure(news.failure()) : request_.on_console(news.console_message());
    });
  }

 private:
  web::SharedWorkerRequest request_;
  scheduler::TaskGroup tasks_;
  ipc::Endpoint<proto::SharedWorkerNews, proto::SharedWorkerNews> endpoint_;
};

}  // namespace

std::unique_ptr<web::SharedWorkerLease> OpenSharedWorkerConnection(loader::AsyncHttpThread& io, uint32_t document_id,
                                                                   web::SharedWorkerRequest request) {
  const auto refuse = [&](const char* why) {
    auto lease = std::make_unique<RefusedLease>();
    lease->tasks.Post(scheduler::TaskSource::kDomManipulation,
                      [fail = std::move(request.on_failure), why] { fail(why); });
    return lease;
  };
  if (request.url.Href().size() + request.options.name.size() > Url::kMaxLength) {
    return refuse("A shared worker's URL and name may have 2 MiB in all.");
  }
  std::vector<web::PortEnd> ports;
  ports.push_back(std::move(request.port));
  UniqueFd port = web::ExportPorts(std::move(ports), io.Runner());
  auto [ours, theirs] = ipc::CreateSocketPair();
  if (!port || !ours) return refuse("The renderer has no descriptor left for a shared worker.");

  proto::RendererToBrowser message;
  message.mutable_connect_shared_worker()->set_document_id(document_id);
  proto::SharedWorkerScript& script = *message.mutable_connect_shared_worker()->mutable_script();
  script.set_url(request.url.Href());
  script.set_name(request.options.name);
  script.set_is_module(request.options.type == web::WorkerType::kModule);
  script.set_credentials(std::to_underlying(request.options.credentials));
  script.set_referrer_policy(std::to_underlying(request.referrer_policy));
  ipc::Descriptors descriptors = ipc::MakeDescriptors(std::move(theirs), std::move(port));
  if (request.source) {
    for (UniqueFd& region : ipc::WritePayload(*request.source, *script.mutable_source()))
      descriptors.push_back(std::move(region));
  }
  io.Browser().Send(message, std::move(descriptors));
  return std::make_unique<SocketLease>(std::move(ours), io.Runner(), std::move(request));
}

}  // namespace bulkhead::workers
