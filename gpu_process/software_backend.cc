#include "gpu_process/software_backend.h"

#include <pixman.h>

#include <algorithm>
#include <cmath>

#include "base/graphics/pixels.h"
#include "gpu_process/kernels.h"

namespace bulkhead::gpu {
namespace {

// The picture is drawn a few rows at a time, so that they are still in the cache when they are used.
constexpr int kBandPixels = 32 * 1024;

// The blend modes are rare, and pixman has them all, in the standard's order.
void BlendRowBy(BlendMode mode, const uint32_t* source, uint32_t* row, int count) {
  const pixman_op_t operation = mode == BlendMode::kDestinationIn ? PIXMAN_OP_IN_REVERSE
                                : mode == BlendMode::kPlusLighter
                                    ? PIXMAN_OP_ADD
                                    : static_cast<pixman_op_t>(PIXMAN_OP_MULTIPLY + std::to_underlying(mode) - 1);
  constexpr int kLongestRun = 16384;  // Its coordinates have 16 bits.
  for (int done = 0; done < count; done += kLongestRun) {
    const int run = std::min(count - done, kLongestRun);
    const auto wrap = [&](const uint32_t* pixels) {
      return std::unique_ptr<pixman_image_t, decltype(&pixman_image_unref)>(
          pixman_image_create_bits(PIXMAN_a8r8g8b8, run, 1, const_cast<uint32_t*>(pixels + done), run * 4),
          pixman_image_unref);
    };
    pixman_image_composite32(operation, wrap(source).get(), nullptr, wrap(row).get(), 0, 0, 0, 0, 0, 0, run, 1);
  }
}

bool ReadsItsBackdrop(const Quad& quad) {
  const auto* use = std::get_if<PassUse>(&quad.material);
  return use && !use->backdrop_filters.empty();
}

class SoftwareDrawing {
 public:
  explicit SoftwareDrawing(const Frame& frame) : frame_(frame), pictures_(frame.passes.size()) {}

  void Run(const RowSink& sink) {
    for (size_t index = 0; index + 1 < frame_.passes.size(); ++index) DrawOffscreen(index);
    const RenderPass& root = frame_.passes.back();
    const auto [width, height] = root.size;
    const bool needs_neighbors = !root.filters.empty() || std::ranges::any_of(root.quads, ReadsItsBackdrop);
    const int band_rows = needs_neighbors ? height : std::max(1, kBandPixels / width);
    std::vector<uint32_t> band(static_cast<size_t>(band_rows) * width);
    for (int top = 0; top < height; top += band_rows) {
      const Rect area = {0, top, width, std::min(band_rows, height - top)};
      const std::span<uint32_t> rows = std::span(band).first(AreaOf(area.GetSize()));
      FillRow(frame_.has_paper ? kPaperColor : 0, rows.data(), rows.size());
      DrawPass(root, area, rows);
      sink(rows);
    }
  }

 private:
  void DrawOffscreen(size_t index) {
    const RenderPass& pass = frame_.passes[index];
    pictures_[index].resize(AreaOf(pass.size));
    DrawPass(pass, Rect::At({}, pass.size), pictures_[index]);
    for (const Quad& quad : pass.quads) {
      if (const auto* use = std::get_if<PassUse>(&quad.material)) pictures_[use->index] = std::vector<uint32_t>();
    }
  }

  // `pixels` are those of `area`, which is as wide as the pass.
  void DrawPass(const RenderPass& pass, const Rect& area, std::span<uint32_t> pixels) {
    scratch_.resize(area.width);
    for (const Quad& quad : pass.quads) {
      const Rect part = quad.rect.Intersection(area);
      if (part.IsEmpty()) continue;
      const Target target{&pixels[static_cast<size_t>(part.y - area.y) * area.width + part.x],
                          static_cast<size_t>(area.width), part, quad.blend};
      std::visit([&](const auto& material) { Draw(material, target); }, quad.material);
    }
    ApplyFilters(pass.filters, pixels, area.GetSize());
  }

  struct Target {
    // Row 0 is the first of `rect`.
    void Put(int row, const uint32_t* source, bool is_opaque) const {
      if (blend != BlendMode::kNormal) return BlendRowBy(blend, source, first + row * stride, rect.width);
      if (!is_opaque) return BlendRow(source, first + row * stride, rect.width);
      std::copy_n(source, rect.width, first + row * stride);
    }

    uint32_t* first;
    size_t stride;
    Rect rect;
    BlendMode blend;
  };

  void Draw(SolidColor color, const Target& target) {
    FillRow(color.pixel, scratch_.data(), target.rect.width);
    for (int row = 0; row < target.rect.height; ++row) target.Put(row, scratch_.data(), color.pixel >> 24 == 0xff);
  }

  static void Draw(const Tile& tile, const Target& target) {
    const Point corner = target.rect.Origin() - tile.rect.Origin();
    for (int row = 0; row < target.rect.height; ++row) {
      target.Put(row, tile.pixels + (corner.y + row) * tile.rect.width + corner.x, tile.is_opaque);
    }
  }

  void Draw(const PassUse& use, const Target& target) {
    const int width = target.rect.width;
    const auto alpha = static_cast<uint8_t>(std::lround(use.opacity * 255));
    std::vector<uint32_t> backdrop;
    if (!use.backdrop_filters.empty()) {
      backdrop = FilterBackdrop(use.backdrop_filters, target.first, target.stride, target.rect.GetSize());
    }
    for (int row = 0; row < target.rect.height; ++row) {
      const uint32_t* source = RowOf(use, {target.rect.x, target.rect.y + row}, width);
      if (alpha < 255) ScaleRow(std::exchange(source, scratch_.data()), alpha, scratch_.data(), width);
      if (!backdrop.empty()) {
        uint32_t* filtered = &backdrop[static_cast<size_t>(row) * width];
        for (int x = 0; x < width; ++x) filtered[x] = ScalePixel(filtered[x], source[x] >> 24);
        source = filtered;
      }
      target.Put(row, source, false);
    }
  }

  // What a pass shows in `count` pixels from `start` on.
  const uint32_t* RowOf(const PassUse& use, Point start, int count) {
    const std::vector<uint32_t>& picture = pictures_[use.index];
    const Size size = frame_.passes[use.index].size;
    const Matrix4& inverse = use.inverse;
    const auto [x, y, z, w] = inverse.Map(HomogeneousPoint{start.x + 0.5, start.y + 0.5, 0, 1});
    if (x - std::floor(x) == 0.5 && y - std::floor(y) == 0.5 && x > 0 && y > 0 && x + count - 1 < size.width &&
        y < size.height && inverse.IsTranslation2d()) {
      return &picture[static_cast<size_t>(y) * size.width + static_cast<size_t>(x)];
    }
    const auto ray = [](double a, double b, double c) {
      return std::array{static_cast<float>(a), static_cast<float>(b), static_cast<float>(c)};
    };
    SampleRow({picture.data(), size, ray(x, y, w), ray(inverse.At(0, 0), inverse.At(1, 0), inverse.At(3, 0))},
              scratch_.data(), count);
    return scratch_.data();
  }

  const Frame& frame_;
  std::vector<std::vector<uint32_t>> pictures_;  // Of the passes that are drawn, and not yet used.
  std::vector<uint32_t> scratch_;
};

}  // namespace

bool SoftwareBackend::Draw(const Frame& frame, const RowSink& sink) {
  SoftwareDrawing(frame).Run(sink);
  return true;
}

}  // namespace bulkhead::gpu
