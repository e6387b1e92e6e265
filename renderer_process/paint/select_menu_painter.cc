#include "renderer_process/paint/select_menu_painter.h"

#include "renderer_process/layout/style_font.h"
#include "renderer_process/paint/glyph_painter.h"
#include "renderer_process/text/text_run.h"

namespace bulkhead::paint {

void PaintSelectMenu(Recorder& recorder, const layout::SelectMenu& menu) {
  const Color grey = Color::FromRgb(0x767676);
  const Color white = Color::FromRgb(0xffffff);
  recorder.Fill(menu.rect.Outset(1).ToFloat(), grey);
  recorder.Fill(menu.rect.ToFloat(), white);
  text::Font& font = layout::FontOf(*menu.style);
  for (int row = menu.first_row; row < menu.first_row + menu.shown_rows; ++row) {
    const RectF rect = menu.RectOf(row).ToFloat();
    const bool is_highlighted = row == menu.select->GetMenu()->highlighted_row;
    if (is_highlighted) recorder.Fill(rect, Color::FromRgb(0x1967d2));
    const std::u16string label = menu.LabelOf(row);
    const float padding = layout::SelectMenu::kPadding;
    PaintGlyphs(recorder, text::TextRun(font, label).Glyphs(), label,
                {rect.x + padding, rect.y + padding / 2 + font.Metrics().ascent},
                is_highlighted       ? white
                : menu.ChoiceAt(row) ? Color::FromRgb(0)
                                     : grey);
  }
}

}  // namespace bulkhead::paint
