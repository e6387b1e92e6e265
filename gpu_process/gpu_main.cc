#include "gpu_process/gpu_main.h"

#include <algorithm>
#include <list>
#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

#include "base/check.h"
#include "base/message_loop.h"
#include "gpu_process/capture.h"
#include "gpu_process/surface_store.h"
#include "ipc/endpoint.h"
#include "proto/browser_gpu.pb.h"

namespace bulkhead::gpu {
namespace {

using RendererEndpoint = ipc::Endpoint<proto::RendererToGpu, proto::GpuToRenderer>;
using SurfaceList = google::protobuf::RepeatedPtrField<proto::EmbeddedSurface>;

// A window keeps its last picture for so long, rather than flash white between one page and the next.
constexpr std::chrono::milliseconds kPatienceWithFirstFrame(150);

// The main thread: it takes frames from every renderer, and hands screenshots and displays to the pool.
class GpuService {
 public:
  GpuService(UniqueFd channel, std::function<void(bool)> seal)
      : browser_(
            std::move(channel), [this](ipc::Received<proto::BrowserToGpu> received) { OnBrowserMessage(received); },
            [](ipc::CloseReason) { MessageLoop::Current().Quit(); }),
        seal_(std::move(seal)) {}

 private:
  struct Client {
    SurfaceStore surfaces;
    std::unique_ptr<RendererEndpoint> endpoint;
  };
  struct Display {
    SurfaceList surfaces;
    Size window_size;
    std::optional<TimeTicks> patience_end;  // While a surface in a window has no frame.
    std::shared_ptr<ipc::SharedMemory> pictures;
    proto::FrameShown shown;
    bool is_drawing = false;
    bool is_stale = false;
  };

  void OnBrowserMessage(ipc::Received<proto::BrowserToGpu>& received) {
    const proto::BrowserToGpu& message = received.message;
    CHECK(!seal_ || message.has_choose_backend());
    switch (message.body_case()) {
      case proto::BrowserToGpu::kChooseBackend: return ChooseBackend(message.choose_backend().choice());
      case proto::BrowserToGpu::kAddClient:
        return AddClient(message.add_client().renderer_id(), received.TakeDescriptor());
      case proto::BrowserToGpu::kCaptureSurface:
        captures_.emplace_back(message.capture_surface(), browser_);
        return ServeCaptures();
      case proto::BrowserToGpu::kSetDisplay: return SetDisplay(message.set_display());
      case proto::BrowserToGpu::kScrollSurface: return ForwardScroll(message.scroll_surface());
      case proto::BrowserToGpu::BODY_NOT_SET: NOTREACHED();
    }
  }

  void ChooseBackend(proto::ChooseGpuBackend::Choice choice) {
    const auto report = [this](const std::expected<std::string, std::string>& gl) {
      proto::GpuToBrowser message;
      message.mutable_backend_chosen()->set_gl_renderer(gl.value_or(""));
      message.mutable_backend_chosen()->set_gl_error(gl.error_or(""));
      browser_.Send(message);
    };
    std::expected<std::string, std::string> gl = std::unexpected("");
    if (choice != proto::ChooseGpuBackend::SOFTWARE) {
      gl = pool_.StartGl(choice == proto::ChooseGpuBackend::GL_ON_HARDWARE,
                         [report] { report(std::unexpected("the driver reported an error")); });
    }
    if (seal_) std::exchange(seal_, nullptr)(gl.has_value());
    report(gl);
  }

  void AddClient(uint64_t id, UniqueFd channel) {
    clients_[id] = {};
    clients_[id].endpoint = std::make_unique<RendererEndpoint>(
        std::move(channel),
        [this, id](ipc::Received<proto::RendererToGpu> received) {
          const SurfaceStore::Verdict verdict =
              clients_.at(id).surfaces.Apply(received.message, received.TakeDescriptor());
          if (!verdict) return RejectClient(id, verdict.error());
          if (received.message.has_submit_frame() || received.message.has_evict_surface()) OnSurfacesChanged(id);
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
    clients_.erase(id);
    OnSurfacesChanged(id);
  }

  void SendTo(uint64_t renderer_id, const proto::GpuToRenderer& message) const {
    if (const auto client = clients_.find(renderer_id); client != clients_.end())
      client->second.endpoint->Send(message);
  }

  void ForwardScroll(const proto::ScrollSurface& scroll) const {
    proto::GpuToRenderer message;
    message.mutable_scroll()->set_surface_id(scroll.surface_id());
    message.mutable_scroll()->set_x(scroll.x());
    message.mutable_scroll()->set_y(scroll.y());
    SendTo(scroll.renderer_id(), message);
  }

  void OnSurfacesChanged(uint64_t renderer_id) {
    ServeCaptures();
    for (const auto& [id, display] : displays_) {
      if (std::ranges::contains(display.surfaces, renderer_id, &proto::EmbeddedSurface::renderer_id)) DrawDisplay(id);
    }
  }

  SurfaceStore::Surface Find(const proto::EmbeddedSurface& surface) const {
    const auto client = clients_.find(surface.renderer_id());
    return client == clients_.end() ? SurfaceStore::Surface{} : client->second.surfaces.Find(surface.surface_id());
  }

  // A frame keeps its tiles, so the renderers are told at once that they may go on.
  std::vector<SurfaceFrame> TakeFramesOf(const SurfaceList& surfaces) const {
    std::vector<SurfaceFrame> frames;
    for (const proto::EmbeddedSurface& surface : surfaces) {
      frames.push_back(
          {surface.surface_id(), surface.embedder_id(), Find(surface).frame, static_cast<int>(surface.top())});
      proto::GpuToRenderer message;
      message.mutable_frame_drawn()->set_surface_id(surface.surface_id());
      SendTo(surface.renderer_id(), message);
    }
    return frames;
  }

  void ServeCaptures() {
    for (Capture& capture : captures_) Serve(capture);
    captures_.remove_if(std::mem_fn(&Capture::IsDone));
  }

  void Serve(Capture& capture) {
    const SurfaceList& surfaces = capture.Request().surfaces();
    if (surfaces.empty() || !clients_.contains(surfaces[0].renderer_id()))
      return capture.Fail("the page's renderer has gone");
    const auto is_awaited = [this](const proto::EmbeddedSurface& surface) {
      return clients_.contains(surface.renderer_id()) && Find(surface).highest_token < surface.frame_token();
    };
    const SurfaceStore::Surface main = Find(surfaces[0]);
    if (std::ranges::any_of(surfaces, is_awaited) || !capture.IsReadyFor(main.frame.get())) return;
    // A whole frame can serve any number of captures, but a strip is gone once it is taken.
    if (main.frame && main.frame->IsStrip() && main.highest_token != surfaces[0].frame_token()) {
      return capture.Fail("another screenshot of the page has taken its place");
    }
    capture.Take(TakeFramesOf(surfaces), pool_, [this] { ServeCaptures(); });
  }

  void SetDisplay(const proto::SetDisplay& order) {
    Display& display = displays_[order.display_id()];
    const auto tell = [&](const SurfaceList& surfaces, bool shown) {
      for (const proto::EmbeddedSurface& surface : surfaces) {
        const auto is_same = [&surface](const proto::EmbeddedSurface& other) {
          return other.renderer_id() == surface.renderer_id() && other.surface_id() == surface.surface_id();
        };
        if (!shown && std::ranges::any_of(order.surfaces(), is_same)) continue;
        proto::GpuToRenderer message;
        message.mutable_set_shown()->set_surface_id(surface.surface_id());
        message.mutable_set_shown()->set_shown(shown);
        SendTo(surface.renderer_id(), message);
      }
    };
    tell(std::exchange(display.surfaces, order.surfaces()), false);
    tell(display.surfaces, true);
    display.window_size = {static_cast<int>(order.width()), static_cast<int>(order.height())};
    DrawDisplay(order.display_id());
  }

  // One picture at a time. Frames that come meanwhile are drawn together afterwards.
  void DrawDisplay(uint64_t id) {
    Display& display = displays_.at(id);
    display.is_stale = display.is_drawing;
    if (display.is_drawing) return;
    if (display.surfaces.empty()) return static_cast<void>(displays_.erase(id));
    if (const auto main = Find(display.surfaces[0]).frame; main && main->IsStrip()) return;
    const std::vector<SurfaceFrame> frames = TakeFramesOf(display.surfaces);
    const bool is_window = !display.window_size.IsEmpty();
    if (is_window && WaitsForFirstFrame(id, frames)) return;
    Frame frame = is_window ? StackSurfaces(frames, display.window_size) : AggregateSurfaces(frames);
    if (frame.passes.empty() || !PreparePicture(id, display, frame.GetSize())) return;
    display.is_drawing = true;
    auto* out = reinterpret_cast<uint32_t*>(display.pictures->Bytes().data()) +
                (display.shown.is_second_picture() ? AreaOf(frame.GetSize()) : 0);
    pool_.Post(
        [frame = std::move(frame), out, keep = display.pictures](const DrawingPool::Painter& paint) mutable {
          paint(frame, [&](std::span<const uint32_t> rows) { out = std::ranges::copy(rows, out).out; });
        },
        [this, id, &display] {
          proto::GpuToBrowser message;
          *message.mutable_frame_shown() = display.shown;
          UniqueFd if_new = display.pictures->TakeDescriptor();
          browser_.Send(message, if_new ? ipc::MakeDescriptors(std::move(if_new)) : ipc::Descriptors());
          display.is_drawing = false;
          if (display.is_stale) DrawDisplay(id);
        });
  }

  bool WaitsForFirstFrame(uint64_t id, std::span<const SurfaceFrame> frames) {
    std::optional<TimeTicks>& end = displays_.at(id).patience_end;
    if (std::ranges::all_of(frames, [](const SurfaceFrame& each) { return each.embedder_id || each.frame; })) {
      end.reset();
    } else if (!end) {
      end = Clock::now() + kPatienceWithFirstFrame;
      MessageLoop::Current().Runner().PostDelayed(kPatienceWithFirstFrame, [this, id] {
        if (displays_.contains(id) && displays_.at(id).patience_end) DrawDisplay(id);
      });
    }
    return end && Clock::now() < *end;
  }

  // False if there is no memory.
  bool PreparePicture(uint64_t id, Display& display, Size size) const {
    proto::FrameShown& shown = display.shown;
    if (size != Size{static_cast<int>(shown.width()), static_cast<int>(shown.height())}) {
      std::optional<ipc::SharedMemory> region = ipc::SharedMemory::Create(2 * AreaOf(size) * sizeof(uint32_t));
      if (!region) return false;
      display.pictures = std::make_shared<ipc::SharedMemory>(*std::move(region));
      shown.set_width(size.width);
      shown.set_height(size.height);
    }
    uint64_t rastered_tiles = 0;
    for (const proto::EmbeddedSurface& surface : display.surfaces) rastered_tiles += Find(surface).rastered_tiles;
    shown.set_display_id(id);
    shown.set_rastered_tiles(rastered_tiles);
    shown.set_is_second_picture(!shown.is_second_picture());
    return true;
  }

  ipc::Endpoint<proto::BrowserToGpu, proto::GpuToBrowser> browser_;
  std::function<void(bool)> seal_;
  std::unordered_map<uint64_t, Client> clients_;
  std::list<Capture> captures_;
  std::map<uint64_t, Display> displays_;
  DrawingPool pool_;
};

}  // namespace

void Run(UniqueFd browser_channel, std::function<void(bool has_driver)> seal) {
  MessageLoop loop(PumpType::kIo);
  GpuService service(std::move(browser_channel), std::move(seal));
  loop.Run();
}

}  // namespace bulkhead::gpu
