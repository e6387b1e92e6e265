#include "renderer_process/layout/select_menu.h"

#include <algorithm>

#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/tree_traversal.h"
#include "renderer_process/layout/geometry.h"
#include "renderer_process/layout/placement.h"
#include "renderer_process/layout/style_font.h"
#include "renderer_process/text/text_run.h"

namespace bulkhead::layout {

std::optional<SelectMenu> SelectMenu::Of(html::HtmlSelectElement& select) {
  constexpr int kMostRows = 20;
  const Box* box = select.IsDropDown() ? PlacedBoxOf(select) : nullptr;
  if (!box) return std::nullopt;
  SelectMenu menu = {&select, &box->Style()};
  for (dom::Element& element : dom::DescendantElementsOf(select)) {
    const css::ComputedStyle* style = css::StyleOf(element);
    if ((element.IsHtml("option"_name) || element.IsHtml("optgroup"_name)) && style &&
        style->display != css::Display::kNone)
      menu.rows.push_back(&element);
  }
  if (menu.rows.empty()) return std::nullopt;

  const Box& viewport = *Box::Of(select.NodeDocument());
  const LayoutRect view = viewport.placement.fragment->BorderBox().Moved(viewport.placement.scroll);
  const LayoutRect button = MapToDocument(*box, BoundsOf(RectsInContainer(*box)));
  text::Font& font = FontOf(*menu.style);
  const int count = static_cast<int>(menu.rows.size());
  menu.row_height = font.Metrics().Height() + kPadding;
  const int fit_below = (view.Bottom() - button.Bottom()).Floor() / menu.row_height;
  const int fit_above = (button.y - view.y).Floor() / menu.row_height;
  const bool is_below = fit_below >= std::min({count, kMostRows, fit_above});
  menu.shown_rows = std::clamp(is_below ? fit_below : fit_above, 1, std::min(count, kMostRows));
  menu.first_row = std::clamp(select.GetMenu() ? select.GetMenu()->first_row : 0, 0, count - menu.shown_rows);

  LayoutUnit width = button.width;
  for (int row = 0; row < count; ++row)
    width = std::max(width, LayoutUnit::Ceil(text::TextRun(font, menu.LabelOf(row)).Width()) + kPadding * 2);
  const int height = menu.shown_rows * menu.row_height;
  menu.rect = {std::max(view.x, std::min(button.x, view.Right() - width)).Round(),
               (is_below ? button.Bottom() : button.y - height).Round(), width.Round(), height};
  return menu;
}

std::optional<SelectMenu> SelectMenu::OpenIn(dom::Document& document) {
  auto* select = dom::As<html::HtmlSelectElement>(document.FocusedElement());
  return select && select->GetMenu() ? Of(*select) : std::nullopt;
}

html::HtmlOptionElement* SelectMenu::ChoiceAt(int row) const {
  auto* option = row >= 0 && row < std::ssize(rows) ? dom::As<html::HtmlOptionElement>(rows[row]) : nullptr;
  return option && !option->IsDisabled() ? option : nullptr;
}

std::u16string SelectMenu::LabelOf(int row) const {
  const auto* option = dom::As<html::HtmlOptionElement>(rows[row]);
  if (!option) return rows[row]->AttributeValue("label"_name).ToUtf16();
  return (dom::IsHtml(option->Parent(), "optgroup"_name) ? u"    " : u"") + option->Label().ToUtf16();
}

LayoutRect SelectMenu::RectOf(int row) const {
  return {rect.x, rect.y + (row - first_row) * row_height, rect.width, row_height};
}

int SelectMenu::RowAt(Offset point) const {
  return rect.Contains(point) ? first_row + (point.y - rect.y).Floor() / row_height : -1;
}

}  // namespace bulkhead::layout
