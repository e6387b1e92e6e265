#include "renderer_process/input/select_input.h"

#include <algorithm>
#include <vector>

#include "base/key_modifiers.h"
#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/input/control_input.h"
#include "renderer_process/input/editing/edit_command.h"
#include "renderer_process/layout/geometry.h"
#include "renderer_process/layout/select_menu.h"
#include "renderer_process/scheduler/event_loop.h"

namespace bulkhead::input {
namespace {

using html::HtmlOptionElement;
using html::HtmlSelectElement;

bool CanChoose(const HtmlOptionElement* option) {
  const css::ComputedStyle* style = css::StyleOf(*option);
  return !option->IsDisabled() && style && style->display != css::Display::kNone;
}

// Null if the key means nothing here.
HtmlOptionElement* OptionAfterKey(HtmlSelectElement& select, HtmlOptionElement* current, std::string_view key) {
  constexpr int kPage = 10;
  css::StyleEngine::From(select.NodeDocument()).UpdateStyle();
  std::vector<HtmlOptionElement*> options = select.OptionList();
  const bool is_down = key == "ArrowDown" || key == "ArrowRight" || key == "PageDown" || key == "End";
  if (!is_down && key != "ArrowUp" && key != "ArrowLeft" && key != "PageUp" && key != "Home") return nullptr;
  if (!is_down) std::ranges::reverse(options);
  size_t steps = key.starts_with("Arrow") ? 1 : key.starts_with("Page") ? kPage : options.size();
  const auto place = std::ranges::find(options, current);
  for (auto next = place == options.end() ? options.begin() : place + 1; next != options.end() && steps > 0; ++next) {
    if (!CanChoose(*next)) continue;
    current = *next;
    --steps;
  }
  return current;
}

// Letters that come quickly spell one name, and the same letter again goes through those that start with it.
HtmlOptionElement* OptionAfterTyping(HtmlSelectElement& select, HtmlOptionElement* current, std::string_view text) {
  const TimeTicks now = scheduler::EventLoop::Current().Now();
  const DomString letter = ToAsciiLower(DomString::FromUtf8(text));
  const bool goes_on =
      now - std::exchange(select.typed_at, now) < std::chrono::seconds(1) && select.typed_prefix != letter;
  select.typed_prefix = goes_on ? Concatenate(select.typed_prefix, letter) : letter;
  css::StyleEngine::From(select.NodeDocument()).UpdateStyle();
  std::vector<HtmlOptionElement*> options = select.OptionList();
  if (const auto place = std::ranges::find(options, current); place != options.end())
    std::ranges::rotate(options, goes_on ? place : place + 1);
  const auto found = std::ranges::find_if(options, [&](const HtmlOptionElement* option) {
    return CanChoose(option) && ToAsciiLower(option->Label()).View().StartsWith(select.typed_prefix);
  });
  return found == options.end() ? nullptr : *found;
}

bool IsTypingName(const HtmlSelectElement& select) {
  return !select.typed_prefix.empty() &&
         scheduler::EventLoop::Current().Now() - select.typed_at < std::chrono::seconds(1);
}

void Choose(HtmlSelectElement& select, HtmlOptionElement* option) {
  select.SetMenu(std::nullopt);
  if (!option || (option->Selected() && select.SelectedOptions().Length() == 1)) return;
  select.SetSelectedIndex(option->Index());
  if (!select.IsDropDown()) layout::ScrollIntoView(*option, {.block = layout::ScrollLogicalPosition::kNearest});
  ReportUserChange(select);
}

void Highlight(const layout::SelectMenu& menu, const dom::Element* option) {
  const auto found = std::ranges::find(menu.rows, option);
  const int row = found == menu.rows.end() ? -1 : static_cast<int>(found - menu.rows.begin());
  menu.select->SetMenu({{row, std::clamp(menu.first_row, row - menu.shown_rows + 1, row)}});
}

}  // namespace

void OpenSelectMenu(HtmlSelectElement& select) {
  const std::optional<layout::SelectMenu> menu = layout::SelectMenu::Of(select);
  if (menu && select.NodeDocument().FocusedElement() == &select) Highlight(*menu, select.SelectedOption());
}

dom::Element* CloseSelectMenu(dom::Document& document) {
  auto* select = dom::As<HtmlSelectElement>(document.FocusedElement());
  if (!select || !select->GetMenu()) return nullptr;
  select->SetMenu(std::nullopt);
  return select;
}

void PressOnSelect(dom::Element& target, uint32_t modifiers) {
  if (auto* select = dom::As<HtmlSelectElement>(&target)) return OpenSelectMenu(*select);
  auto* option = dom::As<HtmlOptionElement>(&target);
  HtmlSelectElement* list = option ? option->OwnerSelect() : nullptr;
  if (!list) return;
  if (!list->IsMultiple() || !(modifiers & (kControlKey | kShiftKey))) return Choose(*list, option);
  if (modifiers & kControlKey) {
    option->SetSelected(!option->Selected());
  } else {
    const int32_t from = std::max(list->SelectedIndex(), 0);
    const int32_t to = option->Index();
    for (int32_t index = 0; HtmlOptionElement* other : list->OptionList()) {
      other->SetSelected(index >= std::min(from, to) && index <= std::max(from, to) && !other->IsDisabled());
      ++index;
    }
  }
  ReportUserChange(*list);
}

bool PointAtSelectMenu(dom::Document& document, const proto::MouseInput& mouse) {
  const std::optional<layout::SelectMenu> menu = layout::SelectMenu::OpenIn(document);
  const int row = menu ? menu->RowAt({layout::LayoutUnit::From(mouse.x() + layout::ScrollX(document)),
                                      layout::LayoutUnit::From(mouse.y() + layout::ScrollY(document))})
                       : -1;
  if (row < 0) return false;
  HtmlOptionElement* option = menu->ChoiceAt(row);
  if (mouse.type() == proto::MouseInput::WHEEL) {
    const int rows = static_cast<int>(std::clamp(mouse.delta_y() / menu->row_height, -1e6, 1e6));
    menu->select->SetMenu({{menu->select->GetMenu()->highlighted_row, menu->first_row + rows}});
  } else if (option) {
    mouse.type() == proto::MouseInput::RELEASE ? Choose(*menu->select, option) : Highlight(*menu, option);
  }
  return true;
}

bool TypeInSelectMenu(dom::Document& document, const proto::KeyInput& key) {
  const std::optional<layout::SelectMenu> menu = layout::SelectMenu::OpenIn(document);
  if (!menu || key.type() == proto::KeyInput::UP) return false;
  HtmlSelectElement& select = *menu->select;
  HtmlOptionElement* current = menu->ChoiceAt(select.GetMenu()->highlighted_row);
  if (key.key() == "Enter" || key.key() == "Tab" || key.key() == "Escape") {
    Choose(select, key.key() == "Escape" ? nullptr : current);
  } else if (const HtmlOptionElement* next = key.text().empty() ? OptionAfterKey(select, current, key.key())
                                                                : OptionAfterTyping(select, current, key.text())) {
    Highlight(*menu, next);
  }
  return true;
}

bool DoSelectKey(HtmlSelectElement& select, std::string_view key, uint32_t modifiers) {
  if (key == "F4" || (modifiers & kAltKey && (key == "ArrowDown" || key == "ArrowUp")))
    return OpenSelectMenu(select), true;
  HtmlOptionElement* next = OptionAfterKey(select, select.SelectedOption(), key);
  Choose(select, next);
  return next;
}

void DoSelectCharacter(HtmlSelectElement& select, std::string_view text) {
  if (text == "\r" || (text == " " && !IsTypingName(select))) return OpenSelectMenu(select);
  Choose(select, OptionAfterTyping(select, select.SelectedOption(), text));
}

}  // namespace bulkhead::input
