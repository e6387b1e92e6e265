#include "renderer_process/input/show_picker.h"

#include "renderer_process/dom/document_host.h"
#include "renderer_process/html/forms/html_input_element.h"
#include "renderer_process/input/select_input.h"
#include "renderer_process/web/frames/browsing_context.h"
#include "renderer_process/web/frames/user_activation.h"
#include "renderer_process/web/window.h"

namespace bulkhead::input {

DomResult<void> ShowPicker(html::FormControl& control) {
  using enum html::InputType;
  const auto* input = dom::As<html::HtmlInputElement>(&control);
  if (control.IsDisabled() || (input && input->HasText() && input->Has("readonly"_name)))
    return Fail(DomError::kInvalidState, "The control is disabled or read-only.");
  web::Window* window = web::Window::Of(control.NodeDocument());
  const web::Window* top = window ? window->Frame().Top().LocalWindow() : nullptr;
  const bool is_exempt = input && (input->GetType() == kFile || input->GetType() == kColor);
  if (window && !is_exempt && top != window && !(top && top->GetOrigin().IsSameOrigin(window->GetOrigin())))
    return Fail(DomError::kSecurity, "A frame of another origin cannot show this picker.");
  if (!window || !window->GetUserActivation().IsActive())
    return Fail(DomError::kNotAllowed, "A picker can be shown only after a click or a key.");

  auto* select = dom::As<html::HtmlSelectElement>(&control);
  if (select && !select->IsFocusable()) return Fail(DomError::kNotSupported, "The element is not being rendered.");
  window->GetUserActivation().Consume();
  if (input && input->GetType() == kFile) control.NodeDocument().Host()->ChooseFiles(control);
  if (select && select->IsDropDown()) {
    select->Focus();
    OpenSelectMenu(*select);
  }
  return {};
}

}  // namespace bulkhead::input
