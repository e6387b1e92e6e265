#include <fcntl.h>

#include <functional>

#include "base/graphics/matrix4.h"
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
    AddMemory(5, ipc::SharedMemory::CreateWith({reinterpret_cast<const char*>(tiles.data()), tiles.size() * 4}));
    frame = {};
    frame.set_surface_id(7);
    frame.set_frame_token(1);
    AddPass(4, 3);
  }

  void AddMemory(uint32_t id, UniqueFd region) {
    proto::RendererToGpu message;
    message.mutable_add_tile_memory()->set_memory_id(id);
    renderer->Send(message, ipc::MakeDescriptors(std::move(region)));
  }

  void AddPass(uint32_t width, uint32_t height) {
    pass = frame.add_passes();
    pass->set_width(width);
    pass->set_height(height);
  }

  proto::Quad& AddQuad(uint32_t x, uint32_t y, uint32_t side) {
    proto::Quad& quad = *pass->add_quads();
    quad.set_x(x);
    quad.set_y(y);
    quad.set_width(side);
    quad.set_height(side);
    return quad;
  }

  proto::TileReference& AddTile(uint32_t x, uint32_t y, uint32_t side) {
    proto::TileReference& tile = *AddQuad(x, y, side).mutable_tile();
    tile.set_memory_id(5);
    tile.set_first_pixel(4);
    tile.set_width(2);
    tile.set_height(2);
    return tile;
  }

  proto::PassReference& UsePass(uint32_t index) {
    const Matrix4 identity;
    proto::PassReference& use = *AddQuad(0, 0, 1).mutable_pass();
    use.set_pass_index(index);
    use.mutable_transform()->Assign(identity.values.begin(), identity.values.end());
    return use;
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
  proto::RenderPass* pass = nullptr;
};

TEST_F(GpuServiceTest, WaitsForTheFrameThenCompositesQuadsInOrder) {
  gpu.RequestCapture({{1, 7, 1}});
  AddQuad(0, 0, 2).set_color(0xff0000ff);
  proto::TileReference& corner = AddTile(0, 0, 1);
  corner.set_left(1);
  corner.set_top(1);
  AddTile(3, 1, 1);
  AddQuad(1, 1, 2).set_color(0x80000000);
  Submit();
  const Screenshot shot = gpu.ReceiveCapture().value();
  EXPECT_THAT(shot.pixels, ::testing::ElementsAre(0xff80007f, 0xff0000ff, 0xffffffff, 0xffffffff,  //
                                                  0xff0000ff, 0xff00007f, 0xff7f7f7f, 0xff111111,  //
                                                  0xffffffff, 0xff7f7f7f, 0xff7f7f7f, 0xffffffff));
}

TEST_F(GpuServiceTest, EveryCaptureEnds) {
  gpu.RequestCapture({{2, 7, 1}});
  EXPECT_THAT(gpu.ReceiveCapture().error(), HasSubstr("gone"));
  Submit();
  gpu.RequestCapture({{1, 8, 0}});
  EXPECT_THAT(gpu.ReceiveCapture().error(), HasSubstr("closed"));
  gpu.RequestCapture({{1, 7, 2}});
  renderer.reset();
  EXPECT_THAT(gpu.ReceiveCapture().error(), HasSubstr("gone"));
}

TEST_F(GpuServiceTest, ReportsARendererThatLiesAndServesTheNext) {
  const std::vector<std::pair<std::string, std::function<void()>>> lies = {
      {"unknown tile memory", [&] { AddTile(0, 0, 2).set_memory_id(6); }},
      {"outside its tile memory", [&] { AddTile(0, 0, 2).set_first_pixel(5); }},
      {"outside its tile memory", [&] { AddTile(0, 0, 3); }},
      {"outside its tile memory", [&] { AddTile(0, 0, 2).set_top(UINT32_MAX); }},
      {"impossible tile size", [&] { AddTile(0, 0, 2).set_width(1 << 31); }},
      {"outside its pass", [&] { AddQuad(UINT32_MAX, 0, 1); }},
      {"outside its pass", [&] { AddQuad(0, 0, 4); }},
      {"unknown blend mode", [&] { AddQuad(0, 0, 1).set_blend_mode(256); }},
      {"too large", [&] { pass->set_width(UINT32_MAX); }},
      {"too large",
       [&] {
         for (int i = 0; i < 3; ++i) AddPass(16384, 16384);
       }},
      {"empty pass", [&] { AddPass(0, 5); }},
      {"unknown pass", [&] { UsePass(0); }},
      {"unknown pass",
       [&] {
         AddPass(1, 1);
         UsePass(0);
         UsePass(0);
       }},
      {"impossible transform or opacity",
       [&] {
         AddPass(1, 1);
         UsePass(0).set_opacity(NAN);
       }},
      {"colour matrix", [&] { pass->add_filters()->add_color_matrix(1); }},
      {"overdraw",
       [&] {
         AddPass(10000, 10000);
         for (int i = 0; i < 30; ++i) pass->add_filters()->set_deviation(1);
       }},
      {"overdraw",
       [&] {
         AddPass(10000, 10000);
         for (int i = 0; i < 100; ++i) AddQuad(0, 0, 10000);
       }},
      {"in use", [&] { AddMemory(5, ipc::SharedMemory::CreateWith("tiny")); }},
      {"no sealed region", [&] { AddMemory(6, UniqueFd(open("/dev/null", O_RDONLY))); }},
  };
  for (const auto& [reason, lie] : lies) {
    lie();
    Submit();
    EXPECT_THAT(gpu.Receive().message.bad_client().reason(), HasSubstr(reason));
    Connect();
  }
  Submit();
  gpu.RequestCapture({{1, 7, 1}});
  EXPECT_EQ(gpu.ReceiveCapture().value().width, 4);
}

}  // namespace
}  // namespace bulkhead::gpu
