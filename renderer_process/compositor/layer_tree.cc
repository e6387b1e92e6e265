#include "renderer_process/compositor/layer_tree.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace bulkhead::compositor {
namespace {

using paint::CompositingReason;

constexpr RectF kEverywhere = {-1e8f, -1e8f, 2e8f, 2e8f};
// How many layers back an item looks for a picture to join, which keeps the splitting linear.
constexpr size_t kMaxLayersSkipped = 64;

constexpr std::array<std::string_view, 8> kReasonNames = {
    "3D transform",        "preserve-3d",       "backface-visibility", "backdrop-filter",
    "transform animation", "opacity animation", "will-change",         "fixed position"};

// A clip path is a mask too, since the GPU process clips to nothing but rectangles.
Picture MaskPictureOf(const paint::Group& group) {
  if (!group.mask && group.clip_path.IsEmpty()) return {};
  const RectF bounds = group.clip.value_or(kEverywhere);
  constexpr Color kShows = Color::FromRgb(0);
  paint::DisplayList list;
  if (group.mask) {
    list.items.push_back(
        {bounds, paint::Group{.size = 1, .mask = group.mask, .masks_by_luminance = group.masks_by_luminance}});
  }
  group.clip_path.IsEmpty() ? list.items.push_back({bounds, paint::FillRect{kShows}})
                            : list.items.push_back({bounds, paint::FillPath{group.clip_path, kShows, group.clip_rule}});
  return {std::make_shared<const paint::DisplayList>(std::move(list)), {0}};
}

class LayerSplitter {
 public:
  LayerSplitter(std::shared_ptr<const paint::DisplayList> list, Promotion promotion)
      : list_(std::move(list)), promotion_(promotion), promoted_before_(list_->items.size() + 1) {
    for (size_t i = 0; i < list_->items.size(); ++i) {
      promoted_before_[i + 1] = promoted_before_[i] + (IsPromoted(list_->items[i]) ? 1 : 0);
    }
  }

  // Gives `parent` the items from `first` up to `end`.
  void Fill(Layer& parent, uint32_t first, uint32_t end) {
    for (uint32_t index = first; index < end; index += list_->items[index].Extent()) {
      const paint::DisplayItem& item = list_->items[index];
      const paint::Group* group = item.AsGroup();
      if (const auto* surface = std::get_if<paint::EmbedSurface>(&item.operation)) {
        parent.children.push_back({.type = Layer::Type::kSurface,
                                   .reason = "frame in another process",
                                   .bounds = item.bounds,
                                   .surface_id = surface->surface_id});
      } else if (promoted_before_[index + item.Extent()] > promoted_before_[index]) {
        AddGroup(parent, index, IsPromoted(item) ? kReasonNames[std::to_underlying(group->compositing->reason)] : "");
      } else if (group && group->blend != BlendMode::kNormal && !HasAllUnderIt(parent, item.bounds)) {
        AddGroup(parent, index, "blends with other layers");
      } else {
        Layer& picture = PictureFor(parent, item.bounds);
        picture.picture.items.push_back(index);
        picture.bounds = picture.bounds.Union(item.bounds);
      }
    }
  }

 private:
  bool IsPromoted(const paint::DisplayItem& item) const {
    const paint::Group* group = item.AsGroup();
    if (!group || !group->compositing) return std::holds_alternative<paint::EmbedSurface>(item.operation);
    const paint::Compositing& compositing = *group->compositing;
    if (promotion_ == Promotion::kAll) return true;
    // translateZ(0) asks for a layer, but needs none.
    return compositing.reason == CompositingReason::kTransform3d
               ? compositing.hides_back_face || !compositing.TransformAt(std::nullopt).Is2d()
               : compositing.reason <= CompositingReason::kBackdropFilter;
  }

  void AddGroup(Layer& parent, uint32_t index, std::string_view reason) {
    const paint::Group& group = *list_->items[index].AsGroup();
    const paint::Compositing* compositing = group.compositing.get();
    Layer layer{.reason = reason, .id = NextId(parent), .picture = MaskPictureOf(group), .group = &group};
    if (compositing) layer.id = compositing->id << 8 | (compositing->backdrop_filters.empty() ? 0 : 0x80);
    Fill(layer, index + 1, index + 1 + group.size);

    RectF inside;
    for (const Layer& child : layer.children) inside = inside.Union(child.bounds);
    const bool can_be_anywhere = compositing && (compositing->Moves() || compositing->preserves_3d);
    layer.can_move = can_be_anywhere || std::ranges::any_of(layer.children, &Layer::can_move);
    layer.bounds = can_be_anywhere ? kEverywhere
                   : compositing   ? compositing->TransformAt(std::nullopt).Map(inside)
                                   : group.transform.Map(inside).Inflated(FilterReach(group.filters));
    if (group.clip) layer.bounds = layer.bounds.Intersection(*group.clip);
    parent.children.push_back(std::move(layer));
  }

  // The index of the lowest picture that something with these bounds can join, and still be seen over all the rest.
  static std::optional<size_t> LowestPictureFor(const Layer& parent, const RectF& bounds) {
    std::optional<size_t> lowest;
    const size_t count = parent.children.size();
    for (size_t skipped = 0; skipped < std::min<size_t>(count, kMaxLayersSkipped); ++skipped) {
      const size_t at = count - 1 - skipped;
      const Layer& layer = parent.children[at];
      if (layer.type == Layer::Type::kPicture) lowest = at;
      if (layer.bounds.Intersects(bounds)) break;
    }
    return lowest;
  }

  // Whether an item would join a picture that holds all that it may blend with.
  static bool HasAllUnderIt(const Layer& parent, const RectF& bounds) {
    return (!parent.group || parent.group->IsIsolated()) && LowestPictureFor(parent, bounds) == 0;
  }

  Layer& PictureFor(Layer& parent, const RectF& bounds) const {
    if (const std::optional<size_t> at = LowestPictureFor(parent, bounds)) return parent.children[*at];
    return parent.children.emplace_back(Layer{.type = Layer::Type::kPicture,
                                              .reason = parent.children.empty() ? "" : "overlap",
                                              .id = NextId(parent),
                                              .picture = {list_}});
  }

  // A layer that no box stands for is known by the one before it.
  static uint64_t NextId(const Layer& parent) {
    constexpr uint64_t kMixer = 0x9E3779B97F4A7C15;
    return parent.children.empty() ? parent.id * kMixer + 1 : (parent.children.back().id + 2) * kMixer;
  }

  const std::shared_ptr<const paint::DisplayList> list_;
  const Promotion promotion_;
  std::vector<uint32_t> promoted_before_;  // For each index, how many of the items before it have layers.
};

}  // namespace

Layer BuildLayerTree(const paint::PaintedDocument& document, Promotion promotion) {
  Layer root{.reason = "root", .bounds = kEverywhere};
  root.children.push_back(
      {.type = Layer::Type::kPicture, .id = 1, .picture = {document.content, {}, document.background, {}}});
  LayerSplitter(document.content, promotion).Fill(root, 0, document.content->items.size());
  // The background reaches further than any item.
  root.children.front().bounds = kEverywhere;
  return root;
}

}  // namespace bulkhead::compositor
