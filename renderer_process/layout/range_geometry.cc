#include "renderer_process/layout/range_geometry.h"

#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/tree_traversal.h"
#include "renderer_process/layout/geometry.h"
#include "renderer_process/layout/layout_engine.h"
#include "renderer_process/layout/placement.h"
#include "renderer_process/layout/text_on_lines.h"

namespace bulkhead::layout {
namespace {

DomRect& NewDomRect(const LayoutRect& rect) {
  return *Make<DomRect>(rect.x.ToDouble(), rect.y.ToDouble(), rect.width.ToDouble(), rect.height.ToDouble());
}

void AppendTextRects(const dom::Text& text, uint32_t from, uint32_t to, DomRectList& out) {
  const Box* box = TextBoxOf(text);
  if (!box) return;
  const TextOnLines lines(text);
  for (const LineItem* item : lines.Items()) {
    const auto [first, last] = lines.OffsetsOf(*item);
    const bool is_break = item->type == LineItem::Type::kLineBreak;
    if (from == to ? from < first || from > last - is_break : to <= first || from >= last) continue;
    const LayoutRect rect = ContentToDocument(LineContainerOf(*box), lines.RectOf(*item, from, to));
    out.Append(NewDomRect(rect.Moved(Offset() - Box::Of(text.NodeDocument())->placement.scroll)));
    if (from == to) return;
  }
}

}  // namespace

DomRectList& RangeClientRects(dom::Range& range) {
  DomRectList& rects = *Make<DomRectList>();
  dom::Document& document = range.StartContainer().NodeDocument();
  if (!document.Part(dom::DocumentSlot::kLayoutEngine)) return rects;
  LayoutEngine::From(document).UpdateLayout();

  const dom::Node* covered = nullptr;  // The last element that is wholly in the range.
  for (dom::Node *node = range.First(), *past = range.PastLast(); node != past;
       node = dom::NextInTree(*node, nullptr)) {
    if (const auto* text = dom::As<dom::Text>(node)) {
      const auto [from, to] = range.PartOf(*text);
      AppendTextRects(*text, from, to, rects);
    } else if (node->IsElement() && !node->Contains(&range.EndContainer()) && !(covered && covered->Contains(node))) {
      covered = node;
      const DomRectList& own = GetClientRects(*dom::As<dom::Element>(node));
      for (uint32_t index = 0; index < own.Length(); ++index) rects.Append(*own.Item(index));
    }
  }
  return rects;
}

DomRect& RangeBoundingRect(dom::Range& range) {
  const DomRectList& list = RangeClientRects(range);
  std::vector<LayoutRect> rects;
  for (uint32_t index = 0; const DomRect* rect = list.Item(index); ++index) {
    rects.push_back({LayoutUnit::From(rect->X()), LayoutUnit::From(rect->Y()), LayoutUnit::From(rect->Width()),
                     LayoutUnit::From(rect->Height())});
  }
  return NewDomRect(BoundsOf(rects));
}

}  // namespace bulkhead::layout
