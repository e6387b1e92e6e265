// https://html.spec.whatwg.org/#tables
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/bindings/reflection.h"
#include "renderer_process/dom/collections/html_collection.h"
#include "renderer_process/html/elements/html_table_element.h"

namespace bulkhead::bindings {
namespace {

using html::HtmlTableCellElement;
using html::HtmlTableElement;
using html::HtmlTableRowElement;
using html::HtmlTableSectionElement;

template <KnownName kTag>
DomResult<void> SetTablePart(HtmlTableElement& table, html::HtmlElement* part) {
  return table.SetPart(kTag, part);
}

// clang-format off
constexpr MemberSpec kCellAlignment[] = {
    Reflect("align"),
    Reflect("vAlign"),
    Reflect("ch", "char"),
    Reflect("chOff", "charoff"),
};

constexpr Interface kHtmlTableInterfaces[] = {
    {"HTMLTableElement", "HTMLElement", kParentClass, {
        Attribute<&HtmlTableElement::Caption, SetTablePart<"caption"_name>>("caption"),
        Attribute<&HtmlTableElement::THead, SetTablePart<"thead"_name>>("tHead"),
        Attribute<&HtmlTableElement::TFoot, SetTablePart<"tfoot"_name>>("tFoot"),
        Readonly<&HtmlTableElement::TBodies>("tBodies"),
        Readonly<&HtmlTableElement::Rows>("rows"),
        Method<&HtmlTableElement::CreateCaption>("createCaption"),
        Method<&HtmlTableElement::CreateTHead>("createTHead"),
        Method<&HtmlTableElement::CreateTFoot>("createTFoot"),
        Method<&HtmlTableElement::CreateTBody>("createTBody"),
        Method<&HtmlTableElement::DeleteCaption>("deleteCaption"),
        Method<&HtmlTableElement::DeleteTHead>("deleteTHead"),
        Method<&HtmlTableElement::DeleteTFoot>("deleteTFoot"),
        Method<&HtmlTableElement::InsertRow>("insertRow"),
        Method<&HtmlTableElement::DeleteRow>("deleteRow"),
        Reflect("align"),
        Reflect("border"),
        Reflect("frame"),
        Reflect("rules"),
        Reflect("summary"),
        Reflect("width"),
        Reflect("bgColor", nullptr, kNullIsEmpty),
        Reflect("cellPadding", nullptr, kNullIsEmpty),
        Reflect("cellSpacing", nullptr, kNullIsEmpty),
    }},
    {"HTMLTableCaptionElement", "HTMLElement", kParentClass, {Reflect("align")}},
    {"HTMLTableColElement", "HTMLElement", kParentClass, {
        WithGetter<&html::HtmlTableColElement::Span>(ReflectUnsigned("span", "span", 1)),
        Reflect("width"),
        Includes(kCellAlignment),
    }},
    {"HTMLTableSectionElement", "HTMLElement", kParentClass, {
        Readonly<&HtmlTableSectionElement::Rows>("rows"),
        Method<&HtmlTableSectionElement::InsertRow>("insertRow"),
        Method<&HtmlTableSectionElement::DeleteRow>("deleteRow"),
        Includes(kCellAlignment),
    }},
    {"HTMLTableRowElement", "HTMLElement", kParentClass, {
        Readonly<&HtmlTableRowElement::RowIndex>("rowIndex"),
        Readonly<&HtmlTableRowElement::SectionRowIndex>("sectionRowIndex"),
        Readonly<&HtmlTableRowElement::Cells>("cells"),
        Method<&HtmlTableRowElement::InsertCell>("insertCell"),
        Method<&HtmlTableRowElement::DeleteCell>("deleteCell"),
        Reflect("bgColor", nullptr, kNullIsEmpty),
        Includes(kCellAlignment),
    }},
    {"HTMLTableCellElement", "HTMLElement", kParentClass, {
        WithGetter<&HtmlTableCellElement::ColSpan>(ReflectUnsigned("colSpan", "colspan", 1)),
        WithGetter<&HtmlTableCellElement::RowSpan>(ReflectUnsigned("rowSpan", "rowspan", 1)),
        Readonly<&HtmlTableCellElement::CellIndex>("cellIndex"),
        ReflectEnum("scope", "scope", "||row|col|rowgroup|colgroup"),
        Reflect("headers"),
        Reflect("abbr"),
        Reflect("axis"),
        Reflect("width"),
        Reflect("height"),
        Reflect("bgColor", nullptr, kNullIsEmpty),
        ReflectBool("noWrap"),
        Includes(kCellAlignment),
    }},
};
// clang-format on

}  // namespace

InterfaceTable HtmlTableInterfaces() { return kHtmlTableInterfaces; }

}  // namespace bulkhead::bindings
