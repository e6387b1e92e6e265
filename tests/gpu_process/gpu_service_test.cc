#include <fcntl.h>

#include <functional>

#include "proto/renderer_gpu.pb.h"
#include "tests/gpu_process/gpu_harness.h"

namespace bulkhead::gpu {
namespace {

using ::testing::HasSubstr;

// Plays renderer 1, which has one region of two 2x2 tiles, and an empty 4x3 frame for surface 7 ready to fill.
class GpuServiceTest : public ::testing::Test {
 protected:
  GpuServiceTest() { Connect(); }

  void Connect() {
    renderer.emplace(gpu.AddClient(1), [](const auto&) {}, [](ipc::CloseReason) {});
    const std::vector<uint32_t> tiles = {1, 2, 3, 4, 0xff111111, 0xff222222, 0xff333333, 0x80800000};
    AddMemory(5, 2, ipc::SharedMemory::CreateWith({reinterpret_cast<const char*>(tiles.data()), tiles.size() * 4}));
    frame = {};
    frame.set_surface_id(7);
    frame.set_frame_token(1);
    frame.set_width(4);
    frame.set_height(3);
  }

  void AddMemory(uint32_t id, uint32_t tile_count, UniqueFd region) {
    proto::RendererToGpu message;
    message.mutable_add_tile_memory()->set_memory_id(id);
    message.mutable_add_tile_memory()->set_tile_size(2);
    message.mutable_add_tile_memory()->set_tile_count(tile_count);
    renderer->Send(message, ipc::MakeDescriptors(std::move(region)));
  }

  proto::Quad& AddQuad(int x, int y, uint32_t side) {
    proto::Quad& quad = *frame.add_quads();
    quad.set_x(x);
    quad.set_y(y);
    quad.set_width(side);
    quad.set_height(side);
    return quad;
  }

  void AddTile(int x, int y, uint32_t side, uint32_t memory_id, uint32_t index) {
    proto::TileReference& tile = *AddQuad(x, y, side).mutable_tile();
    tile.set_memory_id(memory_id);
    tile.set_index(index);
  }

  void Submit() {
    proto::RendererToGpu message;
    *message.mutable_submit_frame() = frame;
    renderer->Send(message);
  }

  MessageLoop loop{PumpType::kIo};
  GpuHarness gpu;
  std::optional<ipc::Endpoint<proto::GpuToRenderer, proto::RendererToGpu>> renderer;
  proto::CompositorFrame frame;
};

TEST_F(GpuServiceTest, WaitsForTheFrameThenCompositesClippedQuadsInOrder) {
  gpu.RequestCapture(1, 7, 1);
  AddQuad(-5, -5, 7).set_color(0xff0000ff);
  AddTile(-1, -1, 2, 5, 1);
  AddTile(3, 1, 2, 5, 1);
  AddQuad(1, 1, 2).set_color(0x80000000);
  Submit();
  const Screenshot shot = gpu.ReceiveCapture().value();
  EXPECT_THAT(shot.pixels, ::testing::ElementsAre(0xff80007f, 0xff0000ff, 0xffffffff, 0xffffffff,  //
                                                  0xff0000ff, 0xff00007f, 0xff7f7f7f, 0xff111111,  //
                                                  0xffffffff, 0xff7f7f7f, 0xff7f7f7f, 0xff333333));
}

TEST_F(GpuServiceTest, EveryCaptureEnds) {
  gpu.RequestCapture(2, 7, 1);
  EXPECT_THAT(gpu.ReceiveCapture().error(), HasSubstr("gone"));
  Submit();
  gpu.RequestCapture(1, 8, 1);
  EXPECT_THAT(gpu.ReceiveCapture().error(), HasSubstr("closed"));
  gpu.RequestCapture(1, 7, 2);
  renderer.reset();
  EXPECT_THAT(gpu.ReceiveCapture().error(), HasSubstr("gone"));
}

TEST_F(GpuServiceTest, ReportsARendererThatLiesAndServesTheNext) {
  const std::vector<std::pair<std::string, std::function<void()>>> lies = {
      {"unknown tile memory", [&] { AddTile(0, 0, 2, 6, 0); }},
      {"outside its tile memory", [&] { AddTile(0, 0, 2, 5, 2); }},
      {"outside its tile memory", [&] { AddTile(0, 0, 3, 5, 1); }},
      {"out of range", [&] { AddQuad(INT32_MIN, 0, 1); }},
      {"out of range", [&] { AddQuad(0, 0, UINT32_MAX); }},
      {"too large", [&] { frame.set_width(UINT32_MAX); }},
      {"overdraw",
       [&] {
         for (int i = 0; i < 100; ++i) AddQuad(0, 0, 4);
       }},
      {"wrong size", [&] { AddMemory(6, 1000, ipc::SharedMemory::CreateWith("tiny")); }},
      {"in use", [&] { AddMemory(5, 0, ipc::SharedMemory::CreateWith("tiny")); }},
      {"no sealed region", [&] { AddMemory(6, 1, UniqueFd(open("/dev/null", O_RDONLY))); }},
  };
  for (const auto& [reason, lie] : lies) {
    lie();
    Submit();
    EXPECT_THAT(gpu.Receive().message.bad_client().reason(), HasSubstr(reason));
    Connect();
  }
  Submit();
  gpu.RequestCapture(1, 7, 1);
  EXPECT_EQ(gpu.ReceiveCapture().value().width, 4);
}

}  // namespace
}  // namespace bulkhead::gpu
