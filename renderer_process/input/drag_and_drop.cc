#include "renderer_process/input/drag_and_drop.h"

#include <cmath>

#include "renderer_process/dom/flat_tree.h"
#include "renderer_process/html/editing_host.h"
#include "renderer_process/html/serializer.h"
#include "renderer_process/input/editing/editor.h"
#include "renderer_process/input/pointing.h"
#include "renderer_process/layout/caret_geometry.h"
#include "renderer_process/web/transfer/transfer_events.h"

namespace bulkhead::input {
namespace {

using web::DataTransfer;

bool FireDrag(dom::Element& target, KnownName type, dom::MouseEventInit init, DataTransfer& transfer) {
  init.cancelable = type != "dragleave"_name && type != "dragend"_name;
  return target.FireEvent(*Make<web::DragEvent>(type, web::DragEventInit{init, &transfer}));
}

DataTransfer& TransferOf(const proto::DragInput& drag, uint32_t drop_effect,
                         web::TransferMode mode = web::TransferMode::kProtected) {
  DataTransfer& transfer = DataTransfer::From(drag.data(), mode);
  transfer.SetEffects(drag.effects(), drop_effect);
  return transfer;
}

// https://html.spec.whatwg.org/multipage/dnd.html#dropEffect-initialisation
uint32_t PreferredEffect(uint32_t allowed) {
  if (allowed == DataTransfer::kAllEffects) return DataTransfer::kCopy;
  return allowed & DataTransfer::kMove   ? DataTransfer::kMove
         : allowed & DataTransfer::kLink ? DataTransfer::kLink
                                         : allowed & DataTransfer::kCopy;
}

bool TakesDroppedText(dom::Element& target, const proto::DragInput& drag) {
  return target.HasState(dom::ElementState::kReadWrite) &&
         std::ranges::any_of(drag.data().items(), [](const auto& item) { return item.type() == "text/plain"; });
}

}  // namespace

dom::Element* DragAndDrop::SourceAround(dom::Element& element) {
  if (html::TextControl::IsInstance(element)) return nullptr;
  for (dom::Element* at = &element; at; at = dom::flat_tree::ParentElement(*at)) {
    const auto* candidate = dom::As<html::HtmlElement>(at);
    // Within what is editable, the mouse selects unless the page says otherwise.
    const bool is_editable = html::EditingHostOf(at);
    if (candidate && candidate->Draggable() && (!is_editable || at->Has("draggable"_name))) return at;
    if (is_editable && html::EditingHostOf(at) == at) break;
  }
  return nullptr;
}

std::optional<proto::DragInput> DragAndDrop::Start(dom::Element& pressed, const dom::MouseEventInit& init) {
  dom::Element* source = pressed.IsConnected() ? SourceAround(pressed) : nullptr;
  if (!source) return std::nullopt;
  DataTransfer& transfer = *Make<DataTransfer>();
  transfer.SetEffectAllowed("uninitialized");
  const DomString* link = source->IsHtml("img"_name) ? source->FindAttribute("src"_name)
                          : source->IsHtml("a"_name) ? source->FindAttribute("href"_name)
                                                     : nullptr;
  if (const std::optional<Url> url = link ? document_->ParseUrl(*link) : std::nullopt) {
    transfer.SetData("text/plain", DomString::FromUtf8(url->Href()));
    transfer.SetData("text/uri-list", DomString::FromUtf8(url->Href()));
    transfer.SetData("text/html", html::SerializeNode(*source));
  }
  if (!FireDrag(*source, "dragstart"_name, init, transfer)) return std::nullopt;
  started_.set_effects(transfer.AllowedEffectBits());
  *started_.mutable_data() = transfer.ToMessage();
  source_ = source;
  return started_;
}

proto::InputOutcome DragAndDrop::Handle(const proto::DragInput& drag, uint32_t modifiers) {
  dom::MouseEventInit init = MouseInitAt(*document_, modifiers, std::floor(drag.x()), std::floor(drag.y()));
  if (drag.type() == proto::DragInput::END) {
    if (dom::Element* source = source_.Release())
      FireDrag(*source, "dragend"_name, init, TransferOf(std::exchange(started_, {}), drag.effects()));
    return {};
  }
  init.buttons = drag.type() == proto::DragInput::OVER;
  if (source_ && drag.type() != proto::DragInput::LEAVE) FireDrag(*source_, "drag"_name, init, TransferOf(started_, 0));
  dom::Element* target = drag.type() == proto::DragInput::LEAVE ? nullptr : TargetAt(*document_, drag.x(), drag.y());
  const std::optional<proto::InputOutcome> handed_over = HandOverTo(target, drag.x(), drag.y());
  MoveTo(handed_over ? nullptr : target, drag, init);
  if (handed_over || !target) return handed_over.value_or(proto::InputOutcome());
  proto::InputOutcome outcome;
  outcome.set_drop_effect(Offer(*target, drag, init));
  if (drag.type() != proto::DragInput::DROP) return outcome;
  outcome.drop_effect() ? Drop(*target, drag, init, outcome.drop_effect()) : MoveTo(nullptr, drag, init);
  return outcome;
}

void DragAndDrop::MoveTo(dom::Element* target, const proto::DragInput& drag, const dom::MouseEventInit& init) {
  dom::Element* previous = target_.Get();
  if (previous == target) return;
  target_ = target;
  dom::MouseEventInit crossing = init;
  crossing.related_target = previous;
  if (target) FireDrag(*target, "dragenter"_name, crossing, TransferOf(drag, PreferredEffect(drag.effects())));
  crossing.related_target = target;
  if (previous) FireDrag(*previous, "dragleave"_name, crossing, TransferOf(drag, 0));
}

uint32_t DragAndDrop::Offer(dom::Element& target, const proto::DragInput& drag, const dom::MouseEventInit& init) {
  DataTransfer& transfer = TransferOf(drag, PreferredEffect(drag.effects()));
  const bool is_accepted = !FireDrag(target, "dragover"_name, init, transfer) || TakesDroppedText(target, drag);
  return is_accepted ? transfer.DropEffectBit() & drag.effects() : 0;
}

void DragAndDrop::Drop(dom::Element& target, const proto::DragInput& drag, const dom::MouseEventInit& init,
                       uint32_t effect) {
  target_.Clear();
  DataTransfer& transfer = TransferOf(drag, effect, web::TransferMode::kReadOnly);
  if (!FireDrag(target, "drop"_name, init, transfer) || !TakesDroppedText(target, drag)) return;
  auto* scope = dom::As<html::HtmlElement>(&TextSelection::ScopeAround(target));
  if (!scope) return;
  scope->Focus();
  if (const std::optional<dom::BoundaryPoint> point = layout::CaretPositionAt(*scope, drag.x(), drag.y()))
    TextSelection{scope, *point, *point}.Apply();
  Editor::Of(*document_).InsertTransfer(transfer, "insertFromDrop", /*is_plain=*/false);
}

}  // namespace bulkhead::input
