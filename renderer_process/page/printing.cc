#include "renderer_process/page/printing.h"

#include <algorithm>

#include "renderer_process/compositor/pdf_writer.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/layout/geometry.h"
#include "renderer_process/layout/layout_engine.h"
#include "renderer_process/layout/page_breaks.h"

namespace bulkhead::page {
namespace {

constexpr float kPointsPerCssPixel = 72.0f / 96;
// A page that is too wide for the paper is made smaller, down to this.
constexpr float kSmallestFit = 1 / 1.5f;
constexpr size_t kMaxPrintedPages = 10'000;

SizeF PrintableSize(const proto::PrintSettings& settings) {
  return {settings.paper_width() - settings.margin_left() - settings.margin_right(),
          settings.paper_height() - settings.margin_top() - settings.margin_bottom()};
}

bool IsPageWanted(const proto::PrintSettings& settings, size_t number) {
  return settings.ranges().empty() || std::ranges::any_of(settings.ranges(), [number](const auto& range) {
           return number >= range.first() && number <= range.last();
         });
}

}  // namespace

PrintLayout::PrintLayout(dom::Document& document, const proto::PrintSettings& settings)
    : document_(document),
      settings_(settings),
      screen_size_(layout::LayoutEngine::From(document).ViewportSize()),
      screen_scroll_{static_cast<float>(layout::ScrollX(document)), static_cast<float>(layout::ScrollY(document))},
      points_per_pixel_(kPointsPerCssPixel * settings.scale()) {
  layout::LayoutEngine& engine = layout::LayoutEngine::From(document);
  const SizeF printable = PrintableSize(settings);
  const auto lay_out = [&] {
    engine.SetViewport({printable.width / points_per_pixel_, printable.height / points_per_pixel_});
    engine.Scroll(engine.UpdateLayout(), {});
  };
  css::StyleEngine::From(document).SetPrinting(true);
  lay_out();
  dom::Element* scroller = layout::ScrollingElement(document);
  const float width = scroller ? layout::ScrollWidth(*scroller) : 0;
  if (width <= engine.ViewportSize().width + 1) return;
  points_per_pixel_ *= std::max(engine.ViewportSize().width / width, kSmallestFit);
  lay_out();
}

PrintLayout::~PrintLayout() {
  layout::LayoutEngine& engine = layout::LayoutEngine::From(document_);
  css::StyleEngine::From(document_).SetPrinting(false);
  engine.SetViewport(screen_size_);
  if (screen_scroll_ == PointF{}) return;
  engine.Scroll(engine.UpdateLayout(),
                {layout::LayoutUnit::Nearest(screen_scroll_.x), layout::LayoutUnit::Nearest(screen_scroll_.y)});
}

std::expected<std::string, std::string> PrintLayout::ToPdf() const {
  layout::LayoutEngine& engine = layout::LayoutEngine::From(document_);
  const SizeF page = engine.ViewportSize();
  const paint::PaintedDocument painted = paint::PaintDocument(
      document_, {.margin = page.height * kMaxPrintedPages, .omits_backgrounds = !settings_.has_backgrounds()});
  // Rounding must not add a page with nothing on it.
  const float height = painted.canvas.height <= page.height + 1 ? page.height : painted.canvas.height;
  if (height > page.height * kMaxPrintedPages) return std::unexpected("it has more than 10,000 pages");
  const std::vector<float> breaks =
      layout::FindPageBreaks(*engine.UpdateLayout().placement.fragment, height, page.height);

  compositor::PdfLayout pdf = {.paper = {settings_.paper_width(), settings_.paper_height()},
                               .content_origin = {settings_.margin_left(), settings_.margin_top()},
                               .points_per_pixel = points_per_pixel_,
                               .has_backgrounds = settings_.has_backgrounds(),
                               .title = static_cast<html::HtmlDocument&>(document_).Title().ToUtf8()};
  for (size_t number = 1; number < breaks.size(); ++number) {
    if (IsPageWanted(settings_, number))
      pdf.pages.push_back({0, breaks[number - 1], page.width, breaks[number] - breaks[number - 1]});
  }
  if (pdf.pages.empty()) return std::unexpected("Page range exceeds page count");
  return compositor::WritePdf(painted, pdf);
}

}  // namespace bulkhead::page
