#pragma once

#include <cstdint>
#include <expected>
#include <memory>
#include <string_view>
#include <unordered_map>

#include "gpu_process/frame.h"
#include "proto/renderer_gpu.pb.h"

namespace bulkhead::gpu {

// One renderer's tile memory and frames. A renderer may lie, so nothing gets in unchecked.
class SurfaceStore {
 public:
  // The error says why no honest renderer could have sent the message.
  using Verdict = std::expected<void, std::string_view>;
  Verdict Apply(const proto::RendererToGpu& message, const UniqueFd& descriptor);

  // Null if the surface shows nothing.
  std::shared_ptr<const Frame> FrameOf(uint64_t surface_id) const;
  uint64_t HighestToken() const { return highest_token_; }

 private:
  struct TileMemory {
    std::shared_ptr<const ipc::SharedMemory> region;
    uint32_t tile_size;
    uint32_t tile_count;
  };

  Verdict AddMemory(const proto::AddTileMemory& message, const UniqueFd& descriptor);
  Verdict SubmitFrame(const proto::CompositorFrame& message);
  Verdict AddQuad(const proto::Quad& message, Frame& frame) const;

  std::unordered_map<uint32_t, TileMemory> memories_;
  std::unordered_map<uint64_t, std::shared_ptr<const Frame>> frames_;
  uint64_t highest_token_ = 0;
};

}  // namespace bulkhead::gpu
