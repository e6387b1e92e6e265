#include "gpu_process/gpu_main.h"

#include <algorithm>
#include <memory>
#include <unordered_map>
#include <vector>

#include "base/message_loop.h"
#include "base/thread.h"
#include "gpu_process/png_encoder.h"
#include "gpu_process/surface_store.h"
#include "ipc/endpoint.h"
#include "proto/browser_gpu.pb.h"

namespace bulkhead::gpu {
namespace {

using BrowserPeer = ipc::Peer<proto::BrowserToGpu, proto::GpuToBrowser>;
using RendererEndpoint = ipc::Endpoint<proto::RendererToGpu, proto::GpuToRenderer>;

void SendCaptureError(const BrowserPeer& browser, uint64_t request_id, std::string_view error) {
  proto::GpuToBrowser message;
  message.mutable_surface_captured()->set_request_id(request_id);
  message.mutable_surface_captured()->set_error(error);
  browser.Send(message);
}

// Runs on a pool thread.
void EncodeAndSend(const BrowserPeer& browser, uint64_t request_id, const Frame& frame) {
  std::optional<EncodedPng> png = EncodePng(frame);
  if (!png) {
    SendCaptureError(browser, request_id, "there is not enough memory to encode the screenshot");
    return;
  }
  proto::GpuToBrowser message;
  message.mutable_surface_captured()->set_request_id(request_id);
  message.mutable_surface_captured()->set_png_size(png->size);
  browser.Send(message, ipc::MakeDescriptors(std::move(png->region)));
}

// The main thread: it takes frames from every renderer, and hands screenshots to the pool.
class GpuService {
 public:
  explicit GpuService(UniqueFd channel)
      : browser_(
            std::move(channel), [this](ipc::Received<proto::BrowserToGpu> received) { OnBrowserMessage(received); },
            [](ipc::CloseReason) { MessageLoop::Current().Quit(); }) {}

 private:
  struct Client {
    SurfaceStore surfaces;
    std::vector<proto::CaptureSurface> waiting;
    std::unique_ptr<RendererEndpoint> endpoint;
  };
  struct Worker {
    size_t jobs = 0;
    Thread thread{"gpu-worker"};
  };

  void OnBrowserMessage(ipc::Received<proto::BrowserToGpu>& received) {
    if (received.message.has_add_client())
      AddClient(received.message.add_client().renderer_id(), received.TakeDescriptor());
    if (!received.message.has_capture_surface()) return;
    const proto::CaptureSurface& request = received.message.capture_surface();
    const auto client = clients_.find(request.renderer_id());
    if (client == clients_.end()) {
      SendCaptureError(browser_, request.request_id(), kRendererGone);
      return;
    }
    client->second.waiting.push_back(request);
    ServeCaptures(client->second);
  }

  void AddClient(uint64_t id, UniqueFd channel) {
    RemoveClient(id);
    clients_[id].endpoint = std::make_unique<RendererEndpoint>(
        std::move(channel),
        [this, id](ipc::Received<proto::RendererToGpu> received) {
          Client& client = clients_.at(id);
          const SurfaceStore::Verdict verdict = client.surfaces.Apply(received.message, received.TakeDescriptor());
          verdict ? ServeCaptures(client) : RejectClient(id, verdict.error());
        },
        [this, id](ipc::CloseReason reason) {
          reason == ipc::CloseReason::kMalformedMessage ? RejectClient(id, "malformed message") : RemoveClient(id);
        });
  }

  void RejectClient(uint64_t id, std::string_view reason) {
    proto::GpuToBrowser message;
    message.mutable_bad_client()->set_renderer_id(id);
    message.mutable_bad_client()->set_reason(reason);
    browser_.Send(message);
    RemoveClient(id);
  }

  void RemoveClient(uint64_t id) {
    const auto client = clients_.extract(id);
    if (!client) return;
    for (const auto& request : client.mapped().waiting) SendCaptureError(browser_, request.request_id(), kRendererGone);
  }

  void ServeCaptures(Client& client) {
    std::erase_if(client.waiting, [&](const proto::CaptureSurface& request) {
      const bool is_ready = request.frame_token() <= client.surfaces.HighestToken();
      if (is_ready) Capture(client, request);
      return is_ready;
    });
  }

  void Capture(const Client& client, const proto::CaptureSurface& request) {
    std::shared_ptr<const Frame> frame = client.surfaces.FrameOf(request.surface_id());
    if (!frame || frame->size.IsEmpty()) {
      SendCaptureError(browser_, request.request_id(), "the page has closed, or is too large to draw");
      return;
    }
    Worker& worker = LeastBusyWorker();
    ++worker.jobs;
    worker.thread.Runner().Post([browser = BrowserPeer(browser_), id = request.request_id(), frame = std::move(frame),
                                 main = MessageLoop::Current().Runner(), &worker] {
      EncodeAndSend(browser, id, *frame);
      main.Post([&worker] { --worker.jobs; });
    });
    proto::GpuToRenderer message;
    message.mutable_frame_drawn()->set_surface_id(request.surface_id());
    message.mutable_frame_drawn()->set_frame_token(request.frame_token());
    client.endpoint->Send(message);
  }

  // A thread starts only when all the others are busy.
  Worker& LeastBusyWorker() {
    const auto least = std::ranges::min_element(workers_, {}, [](const auto& worker) { return worker->jobs; });
    if (least != workers_.end() && ((*least)->jobs == 0 || workers_.size() >= UsableCores())) return **least;
    return *workers_.emplace_back(std::make_unique<Worker>());
  }

  static constexpr std::string_view kRendererGone = "the page's renderer has gone";

  ipc::Endpoint<proto::BrowserToGpu, proto::GpuToBrowser> browser_;
  std::unordered_map<uint64_t, Client> clients_;
  std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace

void Run(UniqueFd browser_channel) {
  MessageLoop loop(PumpType::kIo);
  GpuService service(std::move(browser_channel));
  loop.Run();
}

}  // namespace bulkhead::gpu
