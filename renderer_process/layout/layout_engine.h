#pragma once

#include "base/geometry.h"

namespace bulkhead::dom {
class Document;
}

namespace bulkhead::layout {

// Keeps one document's boxes and fragments in step with its DOM and style. It needs a text::FontCache on its thread.
class LayoutEngine {
 public:
  // Made on first use. Call it when a frame's document is created, so that style can ask for font metrics.
  static LayoutEngine& From(dom::Document& document);

  // Also tells the style engine.
  void SetViewport(SizeF size);

  // Updates style, then the boxes, then the fragments: each only where something has changed.
  void UpdateLayout();

  // Whether anything has changed or scrolled since the last paint::PaintDocument. It is exact after UpdateLayout.
  bool NeedsPaint() const;
};

}  // namespace bulkhead::layout
