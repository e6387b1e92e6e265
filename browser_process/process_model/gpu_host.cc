#include "browser_process/process_model/gpu_host.h"

#include "browser_process/browser.h"
#include "browser_process/process_model/renderer_host.h"
#include "ipc/shared_memory.h"

namespace bulkhead::browser {

void GpuHost::EnsureStarted() {
  if (endpoint_) return;
  auto [ours, theirs] = ipc::CreateSocketPair();
  process_ = browser_.Launcher().Launch(ChildKind::kGpu, std::move(theirs));
  endpoint_.emplace(
      ipc::Peer<proto::GpuToBrowser, proto::BrowserToGpu>(std::move(ours), browser_.IoRunner()),
      [this](ipc::Received<proto::GpuToBrowser> received) { OnMessage(std::move(received)); },
      [this](ipc::CloseReason) { OnGone(); });
}

void GpuHost::Connect(RendererHost& renderer) {
  EnsureStarted();
  if (connected_.contains(renderer.Id())) return;
  auto [for_renderer, for_gpu] = ipc::CreateSocketPair();
  if (!for_renderer) return;
  connected_.insert(renderer.Id());
  proto::BrowserToGpu to_gpu;
  to_gpu.mutable_add_client()->set_renderer_id(std::to_underlying(renderer.Id()));
  endpoint_->Send(to_gpu, ipc::MakeDescriptors(std::move(for_gpu)));
  proto::BrowserToRenderer to_renderer;
  to_renderer.mutable_connect_gpu();
  renderer.Send(to_renderer, ipc::MakeDescriptors(std::move(for_renderer)));
}

void GpuHost::Capture(std::vector<SurfaceRef> surfaces, CaptureCallback callback) {
  const auto [renderer, surface, embedder, frame_token] = surfaces.front();
  if (!connected_.contains(renderer)) return callback(std::unexpected(kGone));
  proto::BrowserToGpu message;
  proto::CaptureSurface& capture = *message.mutable_capture_surface();
  capture.set_request_id(++last_request_id_);
  capture.set_renderer_id(std::to_underlying(renderer));
  capture.set_surface_id(std::to_underlying(surface));
  capture.set_frame_token(frame_token);
  captures_[last_request_id_] = std::move(callback);
  endpoint_->Send(message);
}

void GpuHost::OnMessage(ipc::Received<proto::GpuToBrowser> received) {
  const proto::GpuToBrowser& message = received.message;
  browser_.Launcher().NoteStarted(ChildKind::kGpu);
  switch (message.body_case()) {
    case proto::GpuToBrowser::kSurfaceCaptured:
      return OnCaptured(message.surface_captured(), received.TakeDescriptor());
    case proto::GpuToBrowser::kBadClient:
      return browser_.Renderers().EndForBadMessage(
          RendererId{static_cast<uint32_t>(message.bad_client().renderer_id())}, message.bad_client().reason());
    case proto::GpuToBrowser::BODY_NOT_SET: return OnGone();
  }
}

void GpuHost::OnCaptured(const proto::SurfaceCaptured& message, const UniqueFd& region) {
  const auto capture = captures_.extract(message.request_id());
  if (!capture) return OnGone();
  if (message.has_error()) return capture.mapped()(std::unexpected(message.error()));
  const std::optional<ipc::SharedMemory> memory = ipc::SharedMemory::Map(region);
  if (!memory) return capture.mapped()(std::unexpected("the GPU process sent no picture"));
  capture.mapped()(std::string(memory->Text().substr(0, message.png_size())));
}

void GpuHost::OnGone() {
  endpoint_.reset();
  process_.reset();
  connected_.clear();
  for (auto& [id, callback] : std::exchange(captures_, {})) callback(std::unexpected(kGone));
}

}  // namespace bulkhead::browser
