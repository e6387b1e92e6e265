#pragma once

#include <cstdint>
#include <optional>

#include "renderer_process/html/elements/html_element.h"

namespace bulkhead::dom {
class HtmlCollection;
}

// https://html.spec.whatwg.org/#tables
namespace bulkhead::html {

class HtmlTableElement final : public HtmlElement {
 public:
  explicit HtmlTableElement(dom::Document& document) : HtmlElement(document, "table"_name) {}

  static bool IsInstance(const dom::Node& node) { return dom::IsHtml(&node, "table"_name); }

  dom::Element* Caption() const;
  dom::Element* THead() const;
  dom::Element* TFoot() const;
  dom::HtmlCollection& TBodies();
  dom::HtmlCollection& Rows();
  // Replaces the caption, the head or the foot.
  DomResult<void> SetPart(KnownName tag, HtmlElement* part);
  dom::Element& CreateCaption();
  dom::Element& CreateTHead();
  dom::Element& CreateTFoot();
  dom::Element& CreateTBody();
  void DeleteCaption();
  void DeleteTHead();
  void DeleteTFoot();
  DomResult<dom::Element*> InsertRow(std::optional<int32_t> index);
  DomResult<void> DeleteRow(int32_t index);

 private:
  void AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) override;
};

class HtmlTableSectionElement final : public HtmlElement {
 public:
  using HtmlElement::HtmlElement;

  static bool IsInstance(const dom::Node& node) {
    return dom::IsHtml(&node, "tbody"_name) || dom::IsHtml(&node, "thead"_name) || dom::IsHtml(&node, "tfoot"_name);
  }

  dom::HtmlCollection& Rows();
  DomResult<dom::Element*> InsertRow(std::optional<int32_t> index);
  DomResult<void> DeleteRow(int32_t index);
};

class HtmlTableRowElement final : public HtmlElement {
 public:
  explicit HtmlTableRowElement(dom::Document& document) : HtmlElement(document, "tr"_name) {}

  static bool IsInstance(const dom::Node& node) { return dom::IsHtml(&node, "tr"_name); }

  int32_t RowIndex();
  int32_t SectionRowIndex();
  dom::HtmlCollection& Cells();
  DomResult<dom::Element*> InsertCell(std::optional<int32_t> index);
  DomResult<void> DeleteCell(int32_t index);
};

class HtmlTableCellElement final : public HtmlElement {
 public:
  using HtmlElement::HtmlElement;

  static bool IsInstance(const dom::Node& node) {
    return dom::IsHtml(&node, "td"_name) || dom::IsHtml(&node, "th"_name);
  }

  // From 1 to 1000.
  uint32_t ColSpan() const;
  // Up to 65534. Zero reaches to the end of the row group.
  uint32_t RowSpan() const;
  int32_t CellIndex();
};

// <col> and <colgroup>.
class HtmlTableColElement final : public HtmlElement {
 public:
  using HtmlElement::HtmlElement;

  static bool IsInstance(const dom::Node& node) {
    return dom::IsHtml(&node, "col"_name) || dom::IsHtml(&node, "colgroup"_name);
  }

  // From 1 to 1000.
  uint32_t Span() const;
};

}  // namespace bulkhead::html
