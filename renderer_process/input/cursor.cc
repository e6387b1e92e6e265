#include "renderer_process/input/cursor.h"

#include "base/ascii.h"
#include "renderer_process/css/properties/keyword_names.h"
#include "renderer_process/css/style_engine.h"
#include "renderer_process/html/editing_host.h"
#include "renderer_process/layout/caret_geometry.h"

namespace bulkhead::input {

std::string_view CursorOver(dom::Element& target, double x, double y) {
  const css::ComputedStyle* style = css::StyleOf(target);
  if (!style) return "default";
  if (style->cursor != css::Cursor::kAuto)
    return Split(css::NamesOf(style->cursor), ' ')[std::to_underlying(style->cursor)];
  const bool is_selectable = style->user_select != css::UserSelect::kNone;
  return html::EditingHostOf(&target) || (is_selectable && layout::IsOverText(target.NodeDocument(), x, y)) ? "text"
                                                                                                            : "default";
}

}  // namespace bulkhead::input
