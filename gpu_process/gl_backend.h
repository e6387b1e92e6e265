#pragma once

#include <expected>
#include <map>
#include <memory>
#include <string>

#include "gpu_process/backend.h"

namespace bulkhead::gpu {

class GlApi;

// Draws with OpenGL ES: a tile is uploaded once and kept as a texture, and each pass is a framebuffer. It leaves to
// software a frame that has filters or blend modes between its layers, or is larger than a texture can be.
class GlBackend final : public Backend {
 public:
  static std::expected<std::unique_ptr<GlBackend>, std::string> Create(bool needs_hardware);

  explicit GlBackend(std::unique_ptr<GlApi> api);
  ~GlBackend() override;

  bool Draw(const Frame& frame, const RowSink& sink) override;

  std::string Renderer() const;
  // The driver has reported an error, and is not to be trusted again.
  bool HasFailed() const { return has_failed_; }
  size_t CachedTileCount() const { return tiles_.size(); }

 private:
  struct CachedTile {
    std::weak_ptr<const ipc::SharedMemory> memory;
    Size size;
    unsigned texture;
  };

  bool CanDraw(const RenderPass& pass) const;
  unsigned NewTexture(Size size, const uint32_t* pixels) const;
  unsigned TextureOf(const Tile& tile);
  void DrawQuad(const Quad& quad, const std::vector<unsigned>& pass_textures);

  const std::unique_ptr<GlApi> gl_;
  unsigned program_ = 0;
  int max_side_ = 0;
  bool has_failed_ = false;
  std::map<const uint32_t*, CachedTile> tiles_;
};

}  // namespace bulkhead::gpu
