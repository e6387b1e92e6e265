// FileList and DataTransfer.

#include "renderer_process/bindings/callbacks.h"
#include "renderer_process/bindings/collections.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/bindings/template_builder.h"
#include "renderer_process/html/forms/html_input_element.h"
#include "renderer_process/web/transfer/data_transfer.h"

namespace bulkhead::bindings {
namespace {

using web::DataTransfer;
using web::DataTransferItem;
using web::DataTransferItemList;

// The standard leaves it to the browser what follows the mouse. Here nothing does.
void SetDragImage(DataTransfer&, dom::Element&, int32_t, int32_t) {}

// clang-format off
constexpr Interface kTransferInterfaces[] = {
    {"FileList", kNoParent, kClass<html::FileList>, {
        Exposed(kWindowAndWorkers),
        Readonly<&html::FileList::Length>("length"),
        Method<&html::FileList::Item>("item"),
        IndexedGetter<&html::FileList::Length, &html::FileList::Item>(),
    }},
    {"DataTransfer", kNoParent, kClass<DataTransfer>, {
        Constructor<New<DataTransfer>>(),
        Attribute<&DataTransfer::DropEffect, &DataTransfer::SetDropEffect>("dropEffect"),
        Attribute<&DataTransfer::EffectAllowed, &DataTransfer::SetEffectAllowed>("effectAllowed"),
        Method<SetDragImage>("setDragImage"),
        Readonly<&DataTransfer::Items>("items"),
        Readonly<&DataTransfer::Files>("files"),
        Readonly<&DataTransfer::Types>("types"),
        Method<&DataTransfer::GetData>("getData"),
        Method<&DataTransfer::SetData>("setData"),
        Method<&DataTransfer::ClearData>("clearData"),
    }},
    {"DataTransferItemList", kNoParent, kClass<DataTransferItemList>, {
        Readonly<&DataTransferItemList::Length>("length"),
        Method<&DataTransferItemList::Add>("add"),
        Method<&DataTransferItemList::Remove>("remove"),
        Method<&DataTransferItemList::Clear>("clear"),
        IndexedGetter<&DataTransferItemList::Length, &DataTransferItemList::Item>(),
    }},
    {"DataTransferItem", kNoParent, kClass<DataTransferItem>, {
        Readonly<&DataTransferItem::Kind>("kind"),
        Readonly<&DataTransferItem::Type>("type"),
        Method<&DataTransferItem::AsFile>("getAsFile"),
        Method<&DataTransferItem::GetAsString>("getAsString"),
    }},
};
// clang-format on

}  // namespace

InterfaceTable TransferInterfaces() { return kTransferInterfaces; }

void AddInputFiles(TemplateBuilder& builder) {
  builder.Add(Attribute<&html::HtmlInputElement::Files, &html::HtmlInputElement::SetFiles>("files"));
}

}  // namespace bulkhead::bindings
