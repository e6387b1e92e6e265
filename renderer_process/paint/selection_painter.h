#pragma once

#include <optional>
#include <unordered_map>
#include <utility>

#include "renderer_process/layout/caret_geometry.h"
#include "renderer_process/layout/text_on_lines.h"
#include "renderer_process/paint/recorder.h"

namespace bulkhead::paint {

// Paints a document's selection and caret among its lines, so that they are clipped and moved as the text is. The
// caret does not blink, which would keep waking the renderer.
class SelectionPainter {
 public:
  // One that paints nothing.
  SelectionPainter() = default;
  SelectionPainter(dom::Document& document, bool hides_caret);

  // In both, `origin` is that of the content. The highlight goes under a text, and over an image.
  void PaintHighlight(Recorder& recorder, const layout::LineItem& item, layout::Offset origin);
  bool HasCaretIn(const layout::Box& box) const { return caret_ && caret_->container == &box; }
  void PaintCaret(Recorder& recorder, layout::Offset origin) const;

 private:
  void PlaceCaret(const dom::BoundaryPoint& point);

  std::unordered_map<const dom::Node*, std::pair<uint32_t, uint32_t>> selected_;
  std::optional<layout::TextOnLines> last_text_;
  std::optional<layout::Caret> caret_;
  Color caret_color_;
  bool hides_caret_ = false;
};

}  // namespace bulkhead::paint
