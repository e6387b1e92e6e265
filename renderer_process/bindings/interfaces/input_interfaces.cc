#include "renderer_process/bindings/interfaces/component_members.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/bindings/template_builder.h"
#include "renderer_process/dom/pointer_state.h"
#include "renderer_process/html/forms/text_control.h"
#include "renderer_process/layout/event_geometry.h"

namespace bulkhead::bindings {
namespace {

using html::TextControl;

constexpr MemberSpec kTextSelectionMembers[] = {
    Attribute<&TextControl::SelectionStart, &TextControl::SetSelectionStart>("selectionStart"),
    Attribute<&TextControl::SelectionEnd, &TextControl::SetSelectionEnd>("selectionEnd"),
    Attribute<&TextControl::SelectionDirection, &TextControl::SetSelectionDirection>("selectionDirection"),
    Method<&TextControl::SetSelectionRange>("setSelectionRange"),
    Method<&TextControl::SetRangeText>("setRangeText"),
    Method<&TextControl::Select>("select"),
};

constexpr MemberSpec kPointerCaptureMembers[] = {
    Method<dom::SetPointerCapture>("setPointerCapture"),
    Method<dom::ReleasePointerCapture>("releasePointerCapture"),
    Method<dom::HasPointerCapture>("hasPointerCapture"),
};

constexpr MemberSpec kMouseEventViewMembers[] = {
    Readonly<layout::PageX>("pageX"),
    Readonly<layout::PageY>("pageY"),
    Readonly<layout::OffsetX>("offsetX"),
    Readonly<layout::OffsetY>("offsetY"),
};

}  // namespace

void AddTextSelection(TemplateBuilder& builder) { builder.Add(Includes(kTextSelectionMembers)); }
void AddPointerCapture(TemplateBuilder& builder) { builder.Add(Includes(kPointerCaptureMembers)); }
void AddMouseEventView(TemplateBuilder& builder) { builder.Add(Includes(kMouseEventViewMembers)); }

}  // namespace bulkhead::bindings
