#pragma once

#include <cstdint>
#include <expected>
#include <map>
#include <memory>
#include <string_view>
#include <unordered_map>

#include "gpu_process/frame.h"
#include "proto/renderer_gpu.pb.h"

namespace bulkhead::gpu {

// One renderer's tile memory and frames. A renderer may lie, so nothing gets in unchecked.
class SurfaceStore {
 public:
  struct Surface {
    std::shared_ptr<const Frame> frame;  // Null if it shows nothing.
    uint64_t highest_token = 0;
    uint64_t rastered_tiles = 0;
  };

  // The error says why no honest renderer could have sent the message.
  using Verdict = std::expected<void, std::string_view>;
  Verdict Apply(const proto::RendererToGpu& message, const UniqueFd& descriptor);

  Surface Find(uint64_t surface_id) const;

 private:
  Verdict AddMemory(uint32_t id, const UniqueFd& descriptor);
  Verdict SubmitFrame(const proto::CompositorFrame& message);
  void SetFrame(Surface& surface, std::shared_ptr<const Frame> frame);

  std::unordered_map<uint32_t, std::shared_ptr<const ipc::SharedMemory>> memories_;
  std::map<uint64_t, Surface> surfaces_;
  size_t frame_count_ = 0;
};

}  // namespace bulkhead::gpu
