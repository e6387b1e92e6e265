#pragma once

#include <gmock/gmock.h>
#include <png.h>

#include <deque>
#include <expected>
#include <thread>

#include "gpu_process/gpu_main.h"
#include "ipc/endpoint.h"
#include "ipc/shared_memory.h"
#include "proto/browser_gpu.pb.h"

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
  GpuHarness() {
    auto [ours, theirs] = ipc::CreateSocketPair();
    service_ = std::jthread(Run, std::move(theirs));
    endpoint_.emplace(
        std::move(ours),
        [this](ipc::Received<proto::GpuToBrowser> received) {
          inbox_.push_back(std::move(received));
          MessageLoop::Current().Quit();
        },
        [](ipc::CloseReason) { ADD_FAILURE() << "the GPU service ended"; });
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

  void RequestCapture(uint64_t renderer_id, uint64_t surface_id, uint64_t token) {
    proto::BrowserToGpu message;
    message.mutable_capture_surface()->set_renderer_id(renderer_id);
    message.mutable_capture_surface()->set_surface_id(surface_id);
    message.mutable_capture_surface()->set_frame_token(token);
    endpoint_->Send(message);
  }

  ipc::Received<proto::GpuToBrowser> Receive() {
    while (inbox_.empty()) MessageLoop::Current().Run();
    ipc::Received<proto::GpuToBrowser> first = std::move(inbox_.front());
    inbox_.pop_front();
    return first;
  }

  // Decoded by libpng, which checks the file's structure and checksums.
  std::expected<Screenshot, std::string> ReceiveCapture() {
    ipc::Received<proto::GpuToBrowser> received = Receive();
    const proto::SurfaceCaptured& captured = received.message.surface_captured();
    if (!captured.has_png_size()) return std::unexpected(std::string(captured.error()));
    const ipc::SharedMemory file = ipc::SharedMemory::Map(received.TakeDescriptor()).value();
    png_image png = {.version = PNG_IMAGE_VERSION};
    EXPECT_TRUE(png_image_begin_read_from_memory(&png, file.Bytes().data(), captured.png_size()));
    png.format = PNG_FORMAT_BGRA;
    Screenshot shot = {static_cast<int>(png.width), static_cast<int>(png.height),
                       std::vector<uint32_t>(png.width * png.height)};
    EXPECT_TRUE(png_image_finish_read(&png, nullptr, shot.pixels.data(), 0, nullptr));
    EXPECT_STREQ(png.message, "");
    return shot;
  }

 private:
  std::jthread service_;
  std::optional<ipc::Endpoint<proto::GpuToBrowser, proto::BrowserToGpu>> endpoint_;
  std::deque<ipc::Received<proto::GpuToBrowser>> inbox_;
};

}  // namespace bulkhead::gpu
