#pragma once

#include <cstdint>
#include <string_view>

#include "proto/input.pb.h"
#include "renderer_process/html/forms/html_select_element.h"

// A <select> by mouse and by key. While its menu is open, the page hears of neither.
namespace bulkhead::input {

// Opens a drop-down, or chooses in a list box. It does nothing for any other target.
void PressOnSelect(dom::Element& target, uint32_t modifiers);
void OpenSelectMenu(html::HtmlSelectElement& select);
// Returns the <select> whose menu was open, if any was.
dom::Element* CloseSelectMenu(dom::Document& document);

// These return whether the open menu has taken the input.
bool PointAtSelectMenu(dom::Document& document, const proto::MouseInput& mouse);
bool TypeInSelectMenu(dom::Document& document, const proto::KeyInput& key);

// For one that is closed. The first returns false if the key means nothing to it.
bool DoSelectKey(html::HtmlSelectElement& select, std::string_view key, uint32_t modifiers);
void DoSelectCharacter(html::HtmlSelectElement& select, std::string_view text);

}  // namespace bulkhead::input
