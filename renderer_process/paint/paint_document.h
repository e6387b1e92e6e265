#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "base/geometry.h"
#include "renderer_process/paint/display_list.h"
#include "renderer_process/platform/color.h"

namespace bulkhead::dom {
class Document;
}

namespace bulkhead::layout {
class Box;
}

namespace bulkhead::paint {

class Recorder;

struct PaintOptions {
  float margin = 0;                        // How far around the viewport to paint.
  bool transparent = false;                // A child frame has no white under its background.
  bool may_scroll = false;                 // The compositor may scroll this picture, so fixed boxes need layers.
  bool omits_backgrounds = false;          // As on paper, to save ink.
  bool omits_viewport_scrollbars = false;  // They would cross a picture that is larger than the viewport.
  bool shows_selection = false;            // With the caret, and the menu of a <select>.
  bool hides_caret = false;                // The keys go elsewhere.
  std::optional<Color> paper = {};         // What lies under the background, in place of white.
  // Paint's way up to the animations: gives a box's layer those that the compositor can run.
  std::function<void(const layout::Box&, Compositing&)> add_curves = {};
};

// A picture of part of a document, in the document's coordinates: the viewport's corner is at `scroll_offset`.
struct PaintedDocument {
  Color background;  // It lies under the list, everywhere.
  std::shared_ptr<const DisplayList> content;
  RectF region = {};  // The list is complete only inside this.
  RectF canvas = {};  // All that scrolling can show.
  PointF scroll_offset = {};
};

// Brings style and layout up to date, and paints what touches the viewport or its margin.
PaintedDocument PaintDocument(dom::Document& document, const PaintOptions& options = {});

// Paints a child frame that is in this renderer into its parent's list.
void PaintChildDocument(Recorder& recorder, dom::Document& document, const RectF& rect, const PaintOptions& options);

}  // namespace bulkhead::paint
