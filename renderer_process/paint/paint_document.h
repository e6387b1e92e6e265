#pragma once

#include <memory>

#include "base/geometry.h"
#include "renderer_process/paint/display_list.h"
#include "renderer_process/platform/color.h"

namespace bulkhead::dom {
class Document;
}

namespace bulkhead::paint {

// A picture of part of a document, in the document's coordinates: the viewport's corner is at `scroll_offset`.
struct PaintedDocument {
  Color background;  // Opaque. It lies under the list, everywhere.
  std::shared_ptr<const DisplayList> content;
  RectF region;  // The list is complete only inside this.
  SizeF scrollable_size;
  PointF scroll_offset;
  bool depends_on_scroll = false;  // It has fixed or sticky content, which is in place only at `scroll_offset`.
};

// Brings style and layout up to date, and paints what touches the viewport or lies within `margin` pixels of it.
PaintedDocument PaintDocument(dom::Document& document, float margin = 0);

}  // namespace bulkhead::paint
