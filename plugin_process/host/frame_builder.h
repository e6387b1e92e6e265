#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "base/geometry.h"
#include "base/unique_fd.h"
#include "proto/renderer_gpu.pb.h"

namespace bulkhead::plugin {

// Opaque pixels that never change. The GPU process is sent them once, however many frames show them.
struct Tile {
  // `pixels` are rows of 0xFFRRGGBB with no gaps. Null if there is no memory.
  static std::shared_ptr<const Tile> Create(Size size, std::string_view pixels);

  uint32_t id;
  Size size;
  UniqueFd memory;
};

// Lists what one picture is made of, from back to front. Whatever lies outside it is cut off.
class FrameBuilder {
 public:
  explicit FrameBuilder(Size size);

  void Fill(const Rect& rect, uint32_t premultiplied_argb);
  void Draw(std::shared_ptr<const Tile> tile, Point corner);

  const proto::RenderPass& Pass() const { return pass_; }
  const std::vector<std::shared_ptr<const Tile>>& Tiles() const { return tiles_; }

 private:
  // Null if none of it shows.
  proto::Quad* AddQuad(const Rect& rect);

  Rect bounds_;
  proto::RenderPass pass_;
  std::vector<std::shared_ptr<const Tile>> tiles_;
};

}  // namespace bulkhead::plugin
