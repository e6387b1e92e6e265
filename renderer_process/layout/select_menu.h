#pragma once

#include <optional>
#include <vector>

#include "renderer_process/html/forms/html_select_element.h"
#include "renderer_process/layout/tree/box.h"

namespace bulkhead::layout {

// Where the menu of a drop-down <select> lies, for painting and for the mouse. It has no boxes, and stays inside its
// frame's viewport. It holds until the document next changes.
struct SelectMenu {
  static constexpr int kPadding = 4;

  // Absent unless it is rendered and has rows.
  static std::optional<SelectMenu> Of(html::HtmlSelectElement& select);
  // The one that is open, which only the element with the focus can have.
  static std::optional<SelectMenu> OpenIn(dom::Document& document);

  // Null for a group's label, a disabled option, or past the ends.
  html::HtmlOptionElement* ChoiceAt(int row) const;
  std::u16string LabelOf(int row) const;
  LayoutRect RectOf(int row) const;
  // -1 if the point is outside.
  int RowAt(Offset point) const;

  html::HtmlSelectElement* select;
  const css::ComputedStyle* style;
  std::vector<dom::Element*> rows = {};
  int first_row = 0;
  int shown_rows = 0;
  int row_height = 0;
  LayoutRect rect = {};  // In the document.
};

}  // namespace bulkhead::layout
