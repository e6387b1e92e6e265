#pragma once

#include <expected>
#include <string>
#include <vector>

#include "renderer_process/paint/paint_document.h"

namespace bulkhead::compositor {

struct PdfLayout {
  SizeF paper;            // In points, as is the next.
  PointF content_origin;  // Where on the paper a page's corner goes.
  float points_per_pixel;
  std::vector<RectF> pages;  // What each shows of the document.
  bool has_backgrounds;
  std::string title;
};

// Text, boxes and paths stay text and shapes. Images, gradients, filters and masks are rastered.
std::expected<std::string, std::string> WritePdf(const paint::PaintedDocument& document, const PdfLayout& layout);

}  // namespace bulkhead::compositor
