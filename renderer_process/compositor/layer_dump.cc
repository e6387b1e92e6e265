#include <format>
#include <unordered_map>

#include "renderer_process/compositor/frame_builder.h"

namespace bulkhead::compositor {
namespace {

struct TileUse {
  size_t count = 0;
  size_t bytes = 0;
};

class LayerDump {
 public:
  LayerDump(const Commit& commit, const BuiltFrame& frame) : canvas_(commit.document.canvas) {
    for (const NeededTile& tile : frame.tiles) {
      for (TileUse* use : {&uses_[tile.layer_id], &total_}) {
        ++use->count;
        use->bytes += tile.plan.PixelCount() * sizeof(uint32_t);
      }
    }
    if (frame.root) Write(*frame.root, 0);
    text_ += std::format("{} {}, {}", layers_, layers_ == 1 ? "layer" : "layers", Describe(total_));
  }

  std::string Take() { return std::move(text_); }

 private:
  static std::string Describe(const TileUse& use) {
    return std::format("{} {}, {} KiB", use.count, use.count == 1 ? "tile" : "tiles", (use.bytes + 1023) / 1024);
  }

  static std::string NameOf(const Layer& layer) {
    if (layer.type != Layer::Type::kGroup) return layer.type == Layer::Type::kSurface ? "iframe" : "content";
    if (!layer.group) return "#document";
    const paint::Group& group = *layer.group;
    if (group.compositing) return group.compositing->name;
    return group.mask                          ? "mask"
           : group.clip                        ? "clip"
           : !group.filters.empty()            ? "filter"
           : group.blend != BlendMode::kNormal ? "blend"
           : !group.transform.IsIdentity()     ? "transform"
           : group.opacity < 1                 ? "opacity"
                                               : "isolation";
  }

  // A group's first picture is its own content, and shares its line.
  void Write(const Layer& layer, size_t depth) {
    std::span<const Layer> children = layer.children;
    const bool has_content = !children.empty() && children.front().type == Layer::Type::kPicture;
    const Layer& drawn = has_content ? children.front() : layer;
    text_ += std::string(depth * 2, ' ') + NameOf(layer);
    if (drawn.type != Layer::Type::kGroup) {
      const Rect rect = EnclosingRect(depth == 0 ? canvas_ : drawn.bounds);
      text_ += std::format(" {}x{}", rect.width, rect.height);
      ++layers_;
    }
    text_ += std::format(" ({})", layer.reason.empty() ? "holds a layer" : layer.reason);
    TileUse use = uses_[layer.id];
    if (has_content) use = {use.count + uses_[drawn.id].count, use.bytes + uses_[drawn.id].bytes};
    if (drawn.type == Layer::Type::kPicture || use.count > 0) text_ += ": " + Describe(use);
    text_ += '\n';
    for (const Layer& child : children.subspan(has_content ? 1 : 0)) Write(child, depth + 1);
  }

  const RectF canvas_;
  std::unordered_map<uint64_t, TileUse> uses_;
  TileUse total_;
  size_t layers_ = 0;
  std::string text_;
};

}  // namespace

std::string DescribeLayers(const Commit& commit, const BuiltFrame& frame) { return LayerDump(commit, frame).Take(); }

std::string DumpLayers(const Commit& commit) {
  LayerTrees trees;
  return DescribeLayers(commit, BuildFrame(commit, trees));
}

}  // namespace bulkhead::compositor
