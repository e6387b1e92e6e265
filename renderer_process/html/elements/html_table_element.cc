#include "renderer_process/html/elements/html_table_element.h"

#include <algorithm>

#include "renderer_process/dom/collections/element_queries.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/tree_mutation.h"
#include "renderer_process/html/microsyntax.h"

namespace bulkhead::html {
namespace {

// A table lists the rows of its heads first, and those of its feet last.
enum class RowRank : uint8_t { kHead, kBody, kFoot, kNone };

RowRank RankOf(const dom::Element& child) {
  if (child.IsHtml("thead"_name)) return RowRank::kHead;
  if (child.IsHtml("tfoot"_name)) return RowRank::kFoot;
  return child.IsHtml("tbody"_name) || child.IsHtml("tr"_name) ? RowRank::kBody : RowRank::kNone;
}

dom::Element* NextTableRow(const dom::CollectionQuery& query, const dom::Node& table, const dom::Element* previous) {
  const dom::Element* child = previous && previous->Parent() != &table ? previous->ParentElement() : previous;
  if (child != previous) {
    if (dom::Element* row = dom::NextChild<dom::IsHtmlNamed>(query, *child, previous)) return row;
  }
  for (RowRank rank = child ? RankOf(*child) : RowRank::kHead; rank != RowRank::kNone;
       rank = static_cast<RowRank>(std::to_underlying(rank) + 1), child = nullptr) {
    for (dom::Element* next = child ? child->NextElementSibling() : table.FirstElementChild(); next;
         next = next->NextElementSibling()) {
      if (RankOf(*next) != rank) continue;
      if (dom::Element* row = next->IsHtml("tr"_name) ? next : dom::FirstHtmlChild(*next, "tr"_name)) return row;
    }
  }
  return nullptr;
}

bool IsRowOfTable(const dom::CollectionQuery&, const dom::Node& table, const dom::Element& row) {
  const dom::Node* parent = row.Parent();
  return row.IsHtml("tr"_name) &&
         (parent == &table || (dom::Is<HtmlTableSectionElement>(parent) && parent->Parent() == &table));
}

bool IsCellElement(const dom::CollectionQuery&, const dom::Element& element) {
  return HtmlTableCellElement::IsInstance(element);
}

dom::HtmlCollection& ChildrenNamed(dom::Node& parent, KnownName tag) {
  return dom::ChildrenMatching<dom::IsHtmlNamed>(parent, {.name = tag});
}

dom::Element* LastHtmlChild(const dom::Node& parent, KnownName tag) {
  dom::Element* child = parent.LastElementChild();
  while (child && !child->IsHtml(tag)) child = child->PreviousElementSibling();
  return child;
}

dom::Element& InsertNew(KnownName tag, dom::Node& parent, dom::Node* before) {
  dom::Element& element = parent.NodeDocument().NewElement(tag);
  dom::TreeMutation::Insert(element, parent, before);
  return element;
}

// What a table's new caption, head or foot goes before.
dom::Node* PlaceOfPart(const dom::Element& table, KnownName tag) {
  if (tag != "thead"_name) return tag == "caption"_name ? table.FirstChild() : nullptr;
  dom::Element* before = table.FirstElementChild();
  while (dom::IsHtml(before, "caption"_name) || dom::IsHtml(before, "colgroup"_name))
    before = before->NextElementSibling();
  return before;
}

std::unexpected<DomError> NoSuchIndex(int32_t index) {
  return Fail(DomError::kIndexSize, "The index " + std::to_string(index) + " is out of range.");
}

// -1 means the end. Appending never counts the items, so that building a table takes linear time.
DomResult<dom::Element*> InsertItem(KnownName tag, dom::Node& parent, dom::HtmlCollection& items, int32_t index) {
  if (index < -1 || (index > 0 && !items.Item(index - 1))) return NoSuchIndex(index);
  dom::Element* before = index == -1 ? nullptr : items.Item(index);
  return &InsertNew(tag, before ? *before->Parent() : parent, before);
}

DomResult<void> DeleteItem(dom::HtmlCollection& items, int32_t index) {
  dom::Element* item = items.Item(index == -1 ? items.Length() - 1 : index);
  if (!item && index != -1) return NoSuchIndex(index);
  if (item) item->Remove();
  return {};
}

uint32_t ClampedSpan(const dom::Element& element, KnownName name, uint32_t least, uint32_t most) {
  const DomString* value = element.FindAttribute(name);
  return value ? std::clamp(ParseNonNegativeInteger(*value).value_or(1), least, most) : 1;
}

}  // namespace

dom::Element* HtmlTableElement::Caption() const { return dom::FirstHtmlChild(*this, "caption"_name); }
dom::Element* HtmlTableElement::THead() const { return dom::FirstHtmlChild(*this, "thead"_name); }
dom::Element* HtmlTableElement::TFoot() const { return dom::FirstHtmlChild(*this, "tfoot"_name); }
dom::HtmlCollection& HtmlTableElement::TBodies() { return ChildrenNamed(*this, "tbody"_name); }

dom::HtmlCollection& HtmlTableElement::Rows() {
  return dom::LiveCollection::For(*this, {.next = NextTableRow, .holds = IsRowOfTable, .name = "tr"_name});
}

DomResult<void> HtmlTableElement::SetPart(KnownName tag, HtmlElement* part) {
  if (part && !part->IsHtml(tag)) {
    const bool is_wrong_section = tag != "caption"_name && dom::Is<HtmlTableSectionElement>(part);
    return Fail(is_wrong_section ? DomError::kHierarchyRequest : DomError::kTypeError,
                "The element is not a " + Atom(tag).ToUtf8() + ".");
  }
  if (dom::Element* old = dom::FirstHtmlChild(*this, tag)) old->Remove();
  return part ? InsertBefore(*part, PlaceOfPart(*this, tag)).transform([](Node*) {}) : DomResult<void>();
}

dom::Element& HtmlTableElement::CreateCaption() {
  return Caption() ? *Caption() : InsertNew("caption"_name, *this, FirstChild());
}

dom::Element& HtmlTableElement::CreateTHead() {
  return THead() ? *THead() : InsertNew("thead"_name, *this, PlaceOfPart(*this, "thead"_name));
}

dom::Element& HtmlTableElement::CreateTFoot() { return TFoot() ? *TFoot() : InsertNew("tfoot"_name, *this, nullptr); }

dom::Element& HtmlTableElement::CreateTBody() {
  const dom::Element* last = LastHtmlChild(*this, "tbody"_name);
  return InsertNew("tbody"_name, *this, last ? last->NextSibling() : nullptr);
}

void HtmlTableElement::DeleteCaption() {
  if (Caption()) Caption()->Remove();
}

void HtmlTableElement::DeleteTHead() {
  if (THead()) THead()->Remove();
}

void HtmlTableElement::DeleteTFoot() {
  if (TFoot()) TFoot()->Remove();
}

DomResult<dom::Element*> HtmlTableElement::InsertRow(std::optional<int32_t> index) {
  // The parent of the last row, or failing that the last body.
  dom::Node* parent = nullptr;
  RowRank best = RowRank::kHead;
  for (dom::Element* child = LastElementChild(); child; child = child->PreviousElementSibling()) {
    const RowRank rank = RankOf(*child);
    if (rank == RowRank::kNone || (parent && rank <= best)) continue;
    if (!child->IsHtml("tr"_name) && !LastHtmlChild(*child, "tr"_name)) continue;
    parent = child->IsHtml("tr"_name) ? static_cast<dom::Node*>(this) : child;
    best = rank;
  }
  const int32_t place = index.value_or(-1);
  if (!parent) parent = LastHtmlChild(*this, "tbody"_name);
  if (!parent && (place == -1 || place == 0)) parent = &CreateTBody();
  return parent ? InsertItem("tr"_name, *parent, Rows(), place) : NoSuchIndex(place);
}

DomResult<void> HtmlTableElement::DeleteRow(int32_t index) { return DeleteItem(Rows(), index); }

// These give hints to the cells.
void HtmlTableElement::AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) {
  HtmlElement::AttributeChanged(name, old_value, value);
  if (name == "border"_name || name == "bordercolor"_name || name == "cellpadding"_name || name == "rules"_name) {
    NodeDocument().NotifyStateChanged(*this);
  }
}

dom::HtmlCollection& HtmlTableSectionElement::Rows() { return ChildrenNamed(*this, "tr"_name); }

DomResult<dom::Element*> HtmlTableSectionElement::InsertRow(std::optional<int32_t> index) {
  return InsertItem("tr"_name, *this, Rows(), index.value_or(-1));
}

DomResult<void> HtmlTableSectionElement::DeleteRow(int32_t index) { return DeleteItem(Rows(), index); }

int32_t HtmlTableRowElement::RowIndex() {
  auto* table = dom::As<HtmlTableElement>(dom::Is<HtmlTableSectionElement>(Parent()) ? Parent()->Parent() : Parent());
  return table ? table->Rows().IndexOf(*this) : -1;
}

int32_t HtmlTableRowElement::SectionRowIndex() {
  auto* section = dom::As<HtmlTableSectionElement>(Parent());
  return section ? section->Rows().IndexOf(*this) : RowIndex();
}

dom::HtmlCollection& HtmlTableRowElement::Cells() { return dom::ChildrenMatching<IsCellElement>(*this); }

DomResult<dom::Element*> HtmlTableRowElement::InsertCell(std::optional<int32_t> index) {
  return InsertItem("td"_name, *this, Cells(), index.value_or(-1));
}

DomResult<void> HtmlTableRowElement::DeleteCell(int32_t index) { return DeleteItem(Cells(), index); }

uint32_t HtmlTableCellElement::ColSpan() const { return ClampedSpan(*this, "colspan"_name, 1, 1000); }

uint32_t HtmlTableCellElement::RowSpan() const { return ClampedSpan(*this, "rowspan"_name, 0, 65534); }

int32_t HtmlTableCellElement::CellIndex() {
  auto* row = dom::As<HtmlTableRowElement>(Parent());
  return row ? row->Cells().IndexOf(*this) : -1;
}

uint32_t HtmlTableColElement::Span() const { return ClampedSpan(*this, "span"_name, 1, 1000); }

}  // namespace bulkhead::html
