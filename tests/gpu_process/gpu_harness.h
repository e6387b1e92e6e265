#pragma once

#include <gmock/gmock.h>

#include <deque>
#include <expected>
#include <thread>

#include "gpu_process/gpu_main.h"
#include "ipc/endpoint.h"
#include "ipc/shared_memory.h"
#include "proto/browser_gpu.pb.h"
#include "tests/support/picture.h"

namespace bulkhead::gpu {

struct Screenshot {
  uint32_t At(int x, int y) const { return pixels[y * width + x] & 0xffffff; }

  int width;
  int height;
  std::vector<uint32_t> pixels;
};

// Plays the browser to a real GPU service, which runs on a thread of its own.
class GpuHarness {
 public:
  explicit GpuHarness(proto::ChooseGpuBackend::Choice backend = proto::ChooseGpuBackend::SOFTWARE) {
    auto [ours, theirs] = ipc::CreateSocketPair();
    service_ = std::jthread(Run, std::move(theirs), nullptr);
    endpoint_.emplace(
        std::move(ours),
        [this](ipc::Received<proto::GpuToBrowser> received) {
          inbox_.push_back(std::move(received));
          MessageLoop::Current().Quit();
        },
        [](ipc::CloseReason) { ADD_FAILURE() << "the GPU service ended"; });
    proto::BrowserToGpu message;
    message.mutable_choose_backend()->set_choice(backend);
    endpoint_->Send(message);
    chosen = Receive().message.backend_chosen();
  }
  ~GpuHarness() {
    endpoint_.reset();
    MessageLoop::Current().RunUntilIdle();
  }

  // Returns the renderer's end.
  UniqueFd AddClient(uint64_t renderer_id) {
    auto [ours, theirs] = ipc::CreateSocketPair();
    proto::BrowserToGpu message;
    message.mutable_add_client()->set_renderer_id(renderer_id);
    endpoint_->Send(message, ipc::MakeDescriptors(std::move(theirs)));
    return std::move(ours);
  }

  struct Surface {
    uint64_t renderer_id;
    uint64_t surface_id;
    uint64_t token = 0;
    uint64_t embedder_id = 0;
  };

  void RequestCapture(std::initializer_list<Surface> surfaces) {
    proto::BrowserToGpu message;
    List(surfaces, *message.mutable_capture_surface());
    endpoint_->Send(message);
  }

  void Show(std::initializer_list<Surface> surfaces) {
    proto::BrowserToGpu message;
    List(surfaces, *message.mutable_set_display());
    endpoint_->Send(message);
  }

  void Scroll(uint64_t renderer_id, uint64_t surface_id, float down) {
    proto::BrowserToGpu message;
    message.mutable_scroll_surface()->set_renderer_id(renderer_id);
    message.mutable_scroll_surface()->set_surface_id(surface_id);
    message.mutable_scroll_surface()->set_y(down);
    endpoint_->Send(message);
  }

  // The display's next picture.
  Screenshot ReceiveShown() {
    ipc::Received<proto::GpuToBrowser> received = Receive();
    const proto::FrameShown& shown = received.message.frame_shown();
    if (!received.descriptors.empty()) pictures_ = ipc::SharedMemory::Map(received.TakeDescriptor());
    const size_t count = size_t{shown.width()} * shown.height();
    const auto* first =
        reinterpret_cast<const uint32_t*>(pictures_.value().Bytes().data()) + (shown.is_second_picture() ? count : 0);
    rastered_tiles = shown.rastered_tiles();
    return {static_cast<int>(shown.width()), static_cast<int>(shown.height()), {first, first + count}};
  }

  ipc::Received<proto::GpuToBrowser> Receive() {
    while (inbox_.empty()) MessageLoop::Current().Run();
    ipc::Received<proto::GpuToBrowser> first = std::move(inbox_.front());
    inbox_.pop_front();
    return first;
  }

  std::expected<Screenshot, std::string> ReceiveCapture() {
    ipc::Received<proto::GpuToBrowser> received = Receive();
    const proto::SurfaceCaptured& captured = received.message.surface_captured();
    if (!captured.has_file_size()) return std::unexpected(std::string(captured.error()));
    const ipc::SharedMemory file = ipc::SharedMemory::Map(received.TakeDescriptor()).value();
    auto [width, height, pixels] = ::bulkhead::testing::DecodePng(file.Bytes().first(captured.file_size()));
    return Screenshot{width, height, std::move(pixels)};
  }

  proto::GpuBackendChosen chosen;
  uint64_t rastered_tiles = 0;

 private:
  static void List(std::initializer_list<Surface> surfaces, auto& message) {
    for (const Surface& surface : surfaces) {
      proto::EmbeddedSurface& entry = *message.add_surfaces();
      entry.set_renderer_id(surface.renderer_id);
      entry.set_surface_id(surface.surface_id);
      entry.set_frame_token(surface.token);
      entry.set_embedder_id(surface.embedder_id);
    }
  }

  std::optional<ipc::SharedMemory> pictures_;
  std::jthread service_;
  std::optional<ipc::Endpoint<proto::GpuToBrowser, proto::BrowserToGpu>> endpoint_;
  std::deque<ipc::Received<proto::GpuToBrowser>> inbox_;
};

}  // namespace bulkhead::gpu
