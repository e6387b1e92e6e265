#include "plugin_process/host/frame_builder.h"

#include "ipc/shared_memory.h"

namespace bulkhead::plugin {

std::shared_ptr<const Tile> Tile::Create(Size size, std::string_view pixels) {
  static uint32_t last_id = 0;
  UniqueFd memory = ipc::SharedMemory::CreateWith(pixels);
  return memory ? std::make_shared<Tile>(++last_id, size, std::move(memory)) : nullptr;
}

FrameBuilder::FrameBuilder(Size size) : bounds_(Rect::At({}, size)) {
  pass_.set_width(size.width);
  pass_.set_height(size.height);
}

void FrameBuilder::Fill(const Rect& rect, uint32_t premultiplied_argb) {
  if (proto::Quad* quad = AddQuad(rect)) quad->set_color(premultiplied_argb);
}

void FrameBuilder::Draw(std::shared_ptr<const Tile> tile, Point corner) {
  proto::Quad* quad = AddQuad(Rect::At(corner, tile->size));
  if (!quad) return;
  proto::TileReference& reference = *quad->mutable_tile();
  reference.set_memory_id(tile->id);
  reference.set_width(tile->size.width);
  reference.set_height(tile->size.height);
  reference.set_left(static_cast<int>(quad->x()) - corner.x);
  reference.set_top(static_cast<int>(quad->y()) - corner.y);
  reference.set_opaque(true);
  tiles_.push_back(std::move(tile));
}

proto::Quad* FrameBuilder::AddQuad(const Rect& rect) {
  const Rect shown = rect.Intersection(bounds_);
  if (shown.IsEmpty()) return nullptr;
  proto::Quad* quad = pass_.add_quads();
  quad->set_x(shown.x);
  quad->set_y(shown.y);
  quad->set_width(shown.width);
  quad->set_height(shown.height);
  return quad;
}

}  // namespace bulkhead::plugin
