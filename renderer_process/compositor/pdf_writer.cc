#include "renderer_process/compositor/pdf_writer.h"

#include <cairo-pdf.h>

#include <algorithm>
#include <cmath>

#include "renderer_process/compositor/pdf_fonts.h"
#include "renderer_process/compositor/raster.h"
#include "renderer_process/compositor/shapes.h"
#include "renderer_process/image/image.h"

namespace bulkhead::compositor {
namespace {

// Replays the items that touch one page, with a stack in place of recursion for the groups.
class PdfPage {
 public:
  PdfPage(cairo_t* context, const PdfLayout& layout, const RectF& page, PdfFonts& fonts, GlyphCache& glyphs)
      : context_(context),
        layout_(layout),
        fonts_(fonts),
        glyphs_(glyphs),
        area_(RectF::At(layout.content_origin,
                        {page.width * layout.points_per_pixel, page.height * layout.points_per_pixel})),
        transform_(AffineTransform::Translation(area_.x, area_.y) *
                   AffineTransform{layout.points_per_pixel, 0, 0, layout.points_per_pixel} *
                   AffineTransform::Translation(-page.x, -page.y)) {}

  void Draw(const paint::PaintedDocument& document) {
    cairo_save(context_);
    AddRect(context_, area_);
    cairo_clip(context_);
    if (layout_.has_backgrounds) {
      SetSourceColor(context_, document.background);
      cairo_paint(context_);
    }
    SetMatrix(context_, transform_);
    const std::vector<paint::DisplayItem>& items = document.content->items;
    for (size_t index = 0; index < items.size();) {
      const paint::DisplayItem& item = items[index];
      const RectF visible = transform_.Map(item.bounds).Intersection(area_);
      if (!visible.IsEmpty() && item.AsGroup() && Open(*item.AsGroup(), index + item.Extent())) {
        ++index;
      } else {
        if (!visible.IsEmpty() && !DrawAsShape(item)) Raster({&item, item.Extent()}, visible);
        index += item.Extent();
      }
      while (!open_.empty() && index >= open_.back().end) Close();
    }
    cairo_restore(context_);
    cairo_show_page(context_);
  }

 private:
  struct OpenGroup {
    size_t end;
    float opacity;
    AffineTransform outer_transform;
  };

  bool Open(const paint::Group& group, size_t end) {
    // Cairo recurses over nested transparency, and fails for good at a transform that flattens.
    constexpr size_t kMaxDepth = 200;
    const AffineTransform inner = transform_ * group.transform;
    if (!group.filters.empty() || group.mask || open_.size() >= kMaxDepth ||
        !std::isnormal(inner.a * inner.d - inner.b * inner.c)) {
      return false;
    }
    cairo_save(context_);
    if (group.clip) {
      AddRect(context_, *group.clip);
      cairo_clip(context_);
    }
    if (!group.clip_path.IsEmpty()) {
      SetFillRule(context_, group.clip_rule);
      AddPath(context_, group.clip_path);
      cairo_clip(context_);
    }
    if (group.opacity < 1) cairo_push_group(context_);
    open_.push_back({end, group.opacity, std::exchange(transform_, inner)});
    SetMatrix(context_, transform_);
    return true;
  }

  void Close() {
    if (open_.back().opacity < 1) {
      cairo_pop_group_to_source(context_);
      cairo_paint_with_alpha(context_, open_.back().opacity);
    }
    cairo_restore(context_);
    transform_ = open_.back().outer_transform;
    open_.pop_back();
  }

  bool DrawAsShape(const paint::DisplayItem& item) {
    if (const auto* run = std::get_if<paint::DrawGlyphs>(&item.operation)) {
      DrawText(*run);
    } else if (const auto* rect = std::get_if<paint::FillRect>(&item.operation)) {
      AddRect(context_, item.bounds);
      Fill(rect->color);
    } else if (const auto* fill = std::get_if<paint::FillPath>(&item.operation); fill && !fill->shader) {
      SetFillRule(context_, fill->rule);
      AddPath(context_, fill->path);
      Fill(fill->color);
    } else if (const auto* stroke = std::get_if<paint::StrokePath>(&item.operation); stroke && !stroke->shader) {
      SetSourceColor(context_, stroke->color);
      Stroke(context_, *stroke, item.bounds, transform_);
    } else if (std::holds_alternative<paint::EmbedSurface>(item.operation)) {
      AddRect(context_, item.bounds);
      Fill(Color::FromRgb(0xdddddd));  // Its pixels are in another process.
    } else {
      return false;
    }
    return true;
  }

  void Fill(Color color) {
    SetSourceColor(context_, color);
    cairo_fill(context_);
  }

  void DrawText(const paint::DrawGlyphs& run) {
    if (run.glyphs.empty()) return;
    // A line's bounds may reach into the next page, where its text must not be found a second time.
    const float baseline = transform_.Map(run.glyphs.front().origin).y;
    const bool is_cut = run.size * transform_.Scale() > area_.height / 2 || transform_.b != 0;
    if (!is_cut && (baseline <= area_.y || baseline > area_.Bottom())) return;
    // Light text has lost the dark background that it was meant for.
    const bool is_light = std::min({run.color.r, run.color.g, run.color.b}) > 0xc0;
    SetSourceColor(context_, is_light && !layout_.has_backgrounds ? Color{0x80, 0x80, 0x80, run.color.a} : run.color);
    fonts_.Show(context_, run);
  }

  void Raster(std::span<const paint::DisplayItem> items, const RectF& visible) {
    constexpr float kMaxPixels = 1 << 24;
    // In pixels to a point. An image gets as many as it has, between 96 and 300 to the inch.
    float scale = std::holds_alternative<paint::FillWithShader>(items.front().operation) ? 96 / 72.0f : 192 / 72.0f;
    if (const auto* image = std::get_if<paint::DrawImage>(&items.front().operation); image && image->tile.width > 0) {
      scale =
          std::clamp<float>(image->image->Width() / (image->tile.width * transform_.Scale()), 96 / 72.0f, 300 / 72.0f);
    }
    scale = std::min(scale, std::sqrt(kMaxPixels / (visible.width * visible.height)));
    const AffineTransform to_pixels = {scale, 0, 0, scale};
    const Rect area = EnclosingRect(to_pixels.Map(visible));
    const CairoPtr<cairo_surface_t> surface(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, area.width, area.height));
    auto* pixels = reinterpret_cast<uint32_t*>(cairo_image_surface_get_data(surface.get()));
    if (!pixels) return;
    RasterInto({{items.begin(), items.end()}}, {pixels, static_cast<size_t>(area.width) * area.height}, area.GetSize(),
               AffineTransform::Translation(-area.x, -area.y) * to_pixels * transform_, glyphs_);
    cairo_surface_mark_dirty(surface.get());
    SetMatrix(context_, {1 / scale, 0, 0, 1 / scale});
    cairo_set_source_surface(context_, surface.get(), area.x, area.y);
    cairo_paint(context_);
    SetMatrix(context_, transform_);
  }

  cairo_t* const context_;
  const PdfLayout& layout_;
  PdfFonts& fonts_;
  GlyphCache& glyphs_;
  const RectF area_;  // On the paper.
  AffineTransform transform_;
  std::vector<OpenGroup> open_;
};

}  // namespace

std::expected<std::string, std::string> WritePdf(const paint::PaintedDocument& document, const PdfLayout& layout) {
  std::string file;
  const auto append = [](void* text, const unsigned char* bytes, unsigned size) {
    static_cast<std::string*>(text)->append(reinterpret_cast<const char*>(bytes), size);
    return CAIRO_STATUS_SUCCESS;
  };
  PdfFonts fonts;
  GlyphCache glyphs;
  const CairoPtr<cairo_surface_t> surface(
      cairo_pdf_surface_create_for_stream(append, &file, layout.paper.width, layout.paper.height));
  cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_CREATOR, "Bulkhead");
  if (!layout.title.empty())
    cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_TITLE, layout.title.c_str());
  const CairoPtr<cairo_t> context(cairo_create(surface.get()));
  for (const RectF& page : layout.pages) PdfPage(context.get(), layout, page, fonts, glyphs).Draw(document);
  cairo_surface_finish(surface.get());
  for (const cairo_status_t status : {cairo_status(context.get()), cairo_surface_status(surface.get())}) {
    if (status != CAIRO_STATUS_SUCCESS) return std::unexpected(cairo_status_to_string(status));
  }
  return file;
}

}  // namespace bulkhead::compositor
