#include "renderer_process/paint/image_painter.h"

#include <algorithm>
#include <deque>

#include "renderer_process/css/style_engine.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/html/xml/xml_parser.h"
#include "renderer_process/image/image.h"
#include "renderer_process/paint/svg/svg_painter.h"

namespace bulkhead::paint {
namespace {

constexpr size_t kCachedPicturesPerImage = 4;

using PictureCache = std::deque<std::pair<SizeF, Shared<DisplayList>>>;

// The document has no host, so it runs nothing and fetches nothing.
// https://svgwg.org/specs/integration/#secure-static-mode
DisplayList RecordSvgImage(const image::Image& image, SizeF size) {
  auto* document = Make<html::HtmlDocument>(dom::DocumentInit{.is_html = false, .content_type = "image/svg+xml"});
  if (!html::ParseXml(image.SvgSource(), *document)) return {};
  css::StyleEngine& styles = css::StyleEngine::From(*document);
  styles.SetViewport(size);
  styles.UpdateStyle();

  // Without a view box, it is stretched from the size that it says it has.
  dom::Element& root = *document->DocumentElement();
  const image::NaturalSize& natural = image.Natural();
  const SizeF own =
      root.Has("viewBox"_name) ? size : SizeF{natural.width.value_or(size.width), natural.height.value_or(size.height)};
  Recorder recorder(RectF::At({}, size));
  {
    const css::ComputedStyle& style = *css::StyleOf(root);
    const ScopedGroup group(recorder, {.transform = {.a = size.width / own.width, .d = size.height / own.height},
                                       .opacity = style.opacity});
    recorder.Fill(RoundedRect{RectF::At({}, own)}, style.Resolve(style.background_color));
    PaintSvgRoot(recorder, root, RectF::At({}, own));
  }
  return recorder.Finish();
}

Shared<DisplayList> PictureOf(const image::Image& image, SizeF size) {
  if (!image.Pictures()) image.Pictures() = std::make_shared<PictureCache>();
  PictureCache& cache = *static_cast<PictureCache*>(image.Pictures().get());
  const auto found = std::ranges::find(cache, size, &PictureCache::value_type::first);
  if (found != cache.end()) return found->second;
  if (cache.size() == kCachedPicturesPerImage) cache.pop_front();
  return cache.emplace_back(size, Shared(RecordSvgImage(image, size))).second;
}

}  // namespace

void PaintAnyImage(Recorder& recorder, const RectF& bounds, DrawImage draw) {
  if (!draw.image->IsVector()) return recorder.Add(bounds, std::move(draw));
  if (bounds.IsEmpty() || draw.tile.IsEmpty() || !recorder.Touches(bounds)) return;
  const AffineTransform to_tile = AffineTransform::Translation(draw.tile.x, draw.tile.y);
  if (draw.repeats)
    return recorder.Add(bounds, FillWithShader{{PatternOfImage(draw.image, draw.tile.GetSize()), to_tile}});
  const ScopedGroup group(recorder, {.transform = to_tile, .clip = bounds});
  recorder.Append(*PictureOf(*draw.image, draw.tile.GetSize()));
}

Pattern PatternOfImage(std::shared_ptr<const image::Image> image, SizeF size) {
  if (image->IsVector()) return {.picture = PictureOf(*image, size), .size = size};
  return {.image = std::move(image), .size = size};
}

}  // namespace bulkhead::paint
