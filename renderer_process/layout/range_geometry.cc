#include "renderer_process/layout/range_geometry.h"

#include <algorithm>

#include "base/ascii.h"
#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/tree_traversal.h"
#include "renderer_process/layout/geometry.h"
#include "renderer_process/layout/layout_engine.h"
#include "renderer_process/layout/placement.h"
#include "renderer_process/layout/style_font.h"
#include "renderer_process/text/text_run.h"

namespace bulkhead::layout {
namespace {

// Lines hold a node's text with its white space collapsed. This follows the two side by side.
class ShownText {
 public:
  ShownText(DomStringView data, std::u16string_view shown, uint32_t start) : data_(data), shown_(shown), at_(start) {}

  // Steps over the part of the data that an item shows, and gives the place there of each of two offsets in the data.
  std::pair<uint32_t, uint32_t> Follow(const LineItem& item, uint32_t from, uint32_t to) {
    std::pair<uint32_t, uint32_t> places(item.start, item.start);
    for (uint32_t index = item.start; index < item.end; ++index, ++at_) {
      while (at_ < data_.size() && IsAsciiWhitespace(data_[at_]) && !IsAsciiWhitespace(shown_[index])) ++at_;
      if (index == item.start) item_start_ = at_;
      if (at_ < from) places.first = index + 1;
      if (at_ < to) places.second = index + 1;
    }
    return places;
  }

  bool LastItemTouches(uint32_t offset) const { return item_start_ <= offset && offset <= at_; }

 private:
  DomStringView data_;
  std::u16string_view shown_;
  uint32_t at_;
  uint32_t item_start_ = 0;
};

DomRect& NewDomRect(const LayoutRect& rect) {
  return *Make<DomRect>(rect.x.ToDouble(), rect.y.ToDouble(), rect.width.ToDouble(), rect.height.ToDouble());
}

void AppendTextRects(const dom::Text& text, uint32_t from, uint32_t to, DomRectList& out) {
  const Box* box = Box::Of(text);
  const Box* container = box;
  while (container && container->LivesOnLines()) container = container->Parent();
  const Fragment* lines = container ? container->placement.fragment.Get() : nullptr;
  if (!lines || !lines->text) return;

  std::vector<const LineItem*> items;
  for (const LineItem& item : lines->items) {
    if (item.box->GetNode() == &text && item.type == LineItem::Type::kText) items.push_back(&item);
  }
  std::ranges::stable_sort(items, {}, &LineItem::start);
  ShownText shown(text.Data(), *lines->text, box->SkippedText());
  for (const LineItem* item : items) {
    const auto [start, end] = shown.Follow(*item, from, to);
    if (start == end && (from != to || !shown.LastItemTouches(from))) continue;
    const text::TextRun run(FontOf(item->box->Style()), *lines->text, item->start, item->end, item->rtl);
    const auto distance_to = [&](uint32_t place) {
      return place == item->end ? item->rect.width : LayoutUnit::Nearest(run.Measure(item->start, place).width);
    };
    LayoutRect rect = item->rect;
    rect.x += item->rtl ? rect.width - distance_to(end) : distance_to(start);
    rect.width = distance_to(end) - distance_to(start);
    rect = MapToDocument(*container, rect.Moved(ContentShift(*container) + OffsetInContainer(*container)));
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
