#include "browser_process/process_model/gpu_host.h"

#include <unistd.h>

#include <cstdio>

#include "base/trace_event.h"
#include "browser_process/browser.h"
#include "browser_process/process_model/renderer_host.h"
#include "ipc/shared_memory.h"

namespace bulkhead::browser {
namespace {

void ListSurfaces(const std::vector<SurfaceRef>& surfaces, auto& message) {
  for (const SurfaceRef& surface : surfaces) {
    proto::EmbeddedSurface& entry = *message.add_surfaces();
    entry.set_renderer_id(std::to_underlying(surface.renderer));
    entry.set_surface_id(std::to_underlying(surface.surface));
    entry.set_embedder_id(std::to_underlying(surface.embedder));
    entry.set_frame_token(surface.frame_token);
    entry.set_top(surface.top);
  }
}

}  // namespace

void GpuHost::EnsureStarted() {
  if (endpoint_) return;
  auto [ours, theirs] = ipc::CreateSocketPair();
  process_ = browser_.Launcher().Launch(ChildKind::kGpu, std::move(theirs));
  endpoint_.emplace(
      ipc::Peer<proto::GpuToBrowser, proto::BrowserToGpu>(std::move(ours), browser_.IoRunner()),
      [this](ipc::Received<proto::GpuToBrowser> received) { OnMessage(std::move(received)); },
      [this](ipc::CloseReason) {
        // The driver is the likeliest cause, so the next GPU process does without.
        if (may_have_driver_) has_given_up_gl_ = true;
        OnGone();
      });
  proto::BrowserToGpu message;
  message.mutable_choose_backend()->set_choice(ChooseBackend());
  may_have_driver_ = message.choose_backend().choice() != proto::ChooseGpuBackend::SOFTWARE;
  endpoint_->Send(message);
}

proto::ChooseGpuBackend::Choice GpuHost::ChooseBackend() const {
  const GpuBackend wanted = browser_.GetSettings().gpu_backend;
  if (wanted == GpuBackend::kSoftware || has_given_up_gl_) return proto::ChooseGpuBackend::SOFTWARE;
  if (wanted == GpuBackend::kGl) return proto::ChooseGpuBackend::GL;
  // Loading a driver takes longer than a whole screenshot, so it is not tried where there can be no device.
  const bool has_device = access("/dev/dri/renderD128", R_OK | W_OK) == 0 || access("/dev/nvidiactl", R_OK | W_OK) == 0;
  return has_device ? proto::ChooseGpuBackend::GL_ON_HARDWARE : proto::ChooseGpuBackend::SOFTWARE;
}

void GpuHost::OnBackendChosen(const proto::GpuBackendChosen& message) {
  may_have_driver_ = !message.gl_renderer().empty();
  trace::Instant("process", "GPU back end", {{"name", may_have_driver_ ? message.gl_renderer() : "software"}});
  if (message.gl_error().empty() || std::exchange(has_given_up_gl_, true)) return;
  if (browser_.GetSettings().gpu_backend == GpuBackend::kGl) {
    std::fprintf(stderr, "bulkhead: drawing in software, as GL cannot be used: %s\n", message.gl_error().c_str());
  }
}

UniqueFd GpuHost::AddClient(RendererId id) {
  EnsureStarted();
  if (connected_.contains(id)) return {};
  auto [for_client, for_gpu] = ipc::CreateSocketPair();
  if (!for_client) return {};
  connected_.insert(id);
  proto::BrowserToGpu to_gpu;
  to_gpu.mutable_add_client()->set_renderer_id(std::to_underlying(id));
  endpoint_->Send(to_gpu, ipc::MakeDescriptors(std::move(for_gpu)));
  return std::move(for_client);
}

void GpuHost::Connect(RendererHost& renderer) {
  UniqueFd for_renderer = AddClient(renderer.Id());
  if (!for_renderer) return;
  proto::BrowserToRenderer to_renderer;
  to_renderer.mutable_connect_gpu();
  renderer.Send(to_renderer, ipc::MakeDescriptors(std::move(for_renderer)));
}

void GpuHost::Capture(const std::vector<SurfaceRef>& surfaces, const proto::ImageFormat& format,
                      CaptureCallback callback) {
  if (!connected_.contains(surfaces.front().renderer)) return callback(std::unexpected(WhyGone()));
  proto::BrowserToGpu message;
  message.mutable_capture_surface()->set_request_id(++last_request_id_);
  *message.mutable_capture_surface()->mutable_format() = format;
  ListSurfaces(surfaces, *message.mutable_capture_surface());
  captures_[last_request_id_] = std::move(callback);
  endpoint_->Send(message);
}

void GpuHost::Show(FrameId display, const std::vector<SurfaceRef>& surfaces, DisplayCallback callback,
                   Size window_size) {
  EnsureStarted();
  proto::BrowserToGpu message;
  message.mutable_set_display()->set_display_id(std::to_underlying(display));
  message.mutable_set_display()->set_width(window_size.width);
  message.mutable_set_display()->set_height(window_size.height);
  ListSurfaces(surfaces, *message.mutable_set_display());
  displays_[display].callback = std::move(callback);
  endpoint_->Send(message);
}

void GpuHost::Hide(FrameId display) {
  proto::BrowserToGpu message;
  message.mutable_set_display()->set_display_id(std::to_underlying(display));
  if (displays_.erase(display) > 0) endpoint_->Send(message);
}

void GpuHost::Scroll(const SurfaceRef& surface, PointF by) {
  proto::BrowserToGpu message;
  proto::ScrollSurface& scroll = *message.mutable_scroll_surface();
  scroll.set_renderer_id(std::to_underlying(surface.renderer));
  scroll.set_surface_id(std::to_underlying(surface.surface));
  scroll.set_x(by.x);
  scroll.set_y(by.y);
  if (endpoint_) endpoint_->Send(message);
}

void GpuHost::OnMessage(ipc::Received<proto::GpuToBrowser> received) {
  const proto::GpuToBrowser& message = received.message;
  browser_.Launcher().NoteStarted(ChildKind::kGpu);
  switch (message.body_case()) {
    case proto::GpuToBrowser::kSurfaceCaptured:
      return OnCaptured(message.surface_captured(), received.TakeDescriptor());
    case proto::GpuToBrowser::kFrameShown: return OnShown(message.frame_shown(), received.TakeDescriptor());
    case proto::GpuToBrowser::kBackendChosen: return OnBackendChosen(message.backend_chosen());
    case proto::GpuToBrowser::kBadClient: {
      const RendererId client{static_cast<uint32_t>(message.bad_client().renderer_id())};
      browser_.Plugins().EndForBadMessage(client, message.bad_client().reason());
      return browser_.Renderers().EndForBadMessage(client, message.bad_client().reason());
    }
    case proto::GpuToBrowser::BODY_NOT_SET: return OnGone();
  }
}

void GpuHost::OnCaptured(const proto::SurfaceCaptured& message, const UniqueFd& region) {
  const auto capture = captures_.extract(message.request_id());
  if (!capture) return OnGone();
  if (message.has_error()) return capture.mapped()(std::unexpected(message.error()));
  const std::optional<ipc::SharedMemory> memory = ipc::SharedMemory::Map(region);
  if (!memory) return capture.mapped()(std::unexpected("the GPU process sent no picture"));
  capture.mapped()(std::string(memory->Text().substr(0, message.file_size())));
}

void GpuHost::OnShown(const proto::FrameShown& message, const UniqueFd& region) {
  const auto found = displays_.find(FrameId{static_cast<uint32_t>(message.display_id())});
  if (found == displays_.end()) return;
  std::optional<ipc::SharedMemory>& pictures = found->second.pictures;
  if (region) pictures = ipc::SharedMemory::Map(region);
  const uint64_t count = uint64_t{message.width()} * message.height();
  if (!pictures || count == 0 || pictures->Bytes().size() / (2 * sizeof(uint32_t)) < count) return;
  const auto* first = reinterpret_cast<const uint32_t*>(pictures->Bytes().data());
  // A copy, since it may close the display.
  const DisplayCallback callback = found->second.callback;
  callback(ShownFrame{{static_cast<int>(message.width()), static_cast<int>(message.height())},
                      {first + (message.is_second_picture() ? count : 0), count},
                      message.rastered_tiles()});
}

std::string GpuHost::WhyGone() const { return browser_.Launcher().WhyItCannotStart(ChildKind::kGpu).value_or(kGone); }

void GpuHost::OnGone() {
  endpoint_.reset();
  process_.reset();
  connected_.clear();
  const std::string error = WhyGone();
  for (auto& [id, callback] : std::exchange(captures_, {})) callback(std::unexpected(error));
  for (auto& [id, display] : std::exchange(displays_, {})) display.callback(std::nullopt);
}

}  // namespace bulkhead::browser
