#include "renderer_process/input/editing/rich_editing.h"

#include "base/ascii.h"
#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/tree_traversal.h"
#include "renderer_process/html/microsyntax.h"
#include "renderer_process/input/editing/pasted_markup.h"
#include "renderer_process/input/editing/tree_edits.h"
#include "renderer_process/input/editing/visible_text.h"

namespace bulkhead::input {
namespace {

using dom::BoundaryPoint;

constexpr char16_t kHardSpace = 0xA0;

bool IsTableCell(const dom::Node& node) { return dom::IsHtml(&node, "td"_name) || dom::IsHtml(&node, "th"_name); }

bool CollapsesSpacesIn(dom::Node& node) {
  css::StyleEngine::From(node.NodeDocument()).UpdateStyle();
  const dom::Element* element = node.IsElement() ? static_cast<dom::Element*>(&node) : node.ParentElement();
  return element && css::StyleOf(*element) && css::StyleOf(*element)->CollapsesSpaces();
}

// The child of `ancestor` that the point is in, or else that follows it.
dom::Node* ChildTowards(const BoundaryPoint& point, dom::Node& ancestor) {
  if (point.node == &ancestor) return dom::ChildAt(ancestor, point.offset);
  dom::Node* child = point.node.Get();
  while (child && child->Parent() != &ancestor) child = child->Parent();
  return child;
}

dom::Node* NextBlockFrom(dom::Node* node) {
  while (node && !IsBlock(node)) node = node->NextSibling();
  return node;
}

// White space that does not show would begin to, once something is typed beside it.
void DropHiddenSpaces(const BoundaryPoint& point) {
  auto* text = dom::As<dom::Text>(point.node.Get());
  if (!text || !CollapsesSpacesIn(*text)) return;
  uint32_t start = point.offset;
  uint32_t end = point.offset;
  while (start > 0 && IsAsciiWhitespace(text->Data()[start - 1])) --start;
  while (end < text->Length() && IsAsciiWhitespace(text->Data()[end])) ++end;
  if (start == end) return;
  const VisibleText visible(ParagraphOf(*text));
  const uint32_t shown = visible.IndexOf({text, end}) > visible.IndexOf({text, start});
  if (end > start + shown) std::ignore = text->DeleteData(start + shown, end - start - shown);
}

// Each of the spaces around the point must show, so those that would collapse are made hard.
void BalanceSpaces(const BoundaryPoint& point) {
  auto* text = dom::As<dom::Text>(point.node.Get());
  if (!text || !CollapsesSpacesIn(*text)) return;
  const DomString data = text->Data();
  const auto is_space = [&data](uint32_t at) { return data[at] == kHardSpace || IsAsciiWhitespace(data[at]); };
  uint32_t start = std::min<uint32_t>(point.offset, data.size());
  uint32_t end = start;
  while (start > 0 && is_space(start - 1)) --start;
  while (end < data.size() && is_space(end)) ++end;
  std::u16string spaces;
  for (uint32_t at = start; at < end; ++at) {
    const bool is_hard = at == 0 || at + 1 == data.size() || (end - start > 1 && (at - start) % 2 == 0);
    spaces += is_hard ? kHardSpace : u' ';
  }
  if (data.View().Substring(start, end - start) != spaces) std::ignore = text->ReplaceData(start, end - start, spaces);
}

// Removes a text that an edit has emptied, and the inline elements that held nothing else.
void PruneEmpty(dom::Node* node, const dom::Node& host) {
  while (node && node != &host && dom::LengthOf(*node) == 0 && !IsBlock(node))
    std::exchange(node, node->Parent())->Remove();
}

// The line that follows `end` comes to follow `start`.
void JoinParagraphs(const BoundaryPoint& start, const BoundaryPoint& end, dom::Node& host) {
  dom::Node& first = ParagraphOf(*start.node);
  dom::Node* last = &ParagraphOf(*end.node);
  if (&first == last || IsTableCell(first) || IsTableCell(*last)) return;
  dom::Node* before = ChildTowards(start, first);
  if (before && start.node != &first) before = before->NextSibling();
  dom::Node* moved = ChildTowards(end, *last);
  dom::Node* limit = moved;
  while (limit && !IsBlock(limit) && !dom::IsHtml(limit, "br"_name)) limit = limit->NextSibling();
  MoveSiblings(moved, limit, first, before);
  if (dom::IsHtml(limit, "br"_name)) limit->Remove();
  while (last && !last->Contains(&first) && last != &host && VisibleText(*last).Text().empty())
    std::exchange(last, last->Parent())->Remove();
}

// Empty texts and elements stay for now, so that what is typed next gets their style.
BoundaryPoint DeleteBetween(const BoundaryPoint& from, const BoundaryPoint& to, dom::Node& host) {
  const LivePoint start(from);
  const LivePoint end(to);
  DropHiddenSpaces(end.Get());
  DropHiddenSpaces(start.Get());
  dom::Range& range = dom::Range::Between(start.Get(), end.Get());
  std::ignore = range.DeleteContents();
  host.NodeDocument().RemoveFollower(range);
  dom::Node& last = end.GetNode();
  BalanceSpaces(&last == &start.GetNode() ? BoundaryPoint() : end.Get());
  JoinParagraphs(start.Get(), end.Get(), host);
  if (!last.Contains(&start.GetNode())) PruneEmpty(&last, host);
  // Two texts that have come together are one.
  auto* text = dom::As<dom::Text>(&start.GetNode());
  if (text && text->NextSibling() == &last && last.IsText()) {
    const BoundaryPoint caret = start.Get();
    text->AppendData(static_cast<dom::Text&>(last).Data());
    last.Remove();
    BalanceSpaces(caret);
    return caret;
  }
  return start.Get();
}

// A <br> that only held the line open goes when something comes before it.
void DropPlaceholderAfter(dom::Node& inserted) {
  dom::Node& paragraph = ParagraphOf(inserted);
  dom::Node* next = dom::NextSkippingChildren(inserted, &paragraph);
  if (dom::IsHtml(next, "br"_name) && !dom::NextSkippingChildren(*next, &paragraph)) next->Remove();
}

BoundaryPoint InsertTextAt(const BoundaryPoint& point, DomStringView data) {
  if (data.empty()) return point;
  auto* text = dom::As<dom::Text>(point.node.Get());
  const uint32_t offset = text ? std::min(point.offset, text->Length()) : 0;
  if (text) {
    std::ignore = text->InsertData(offset, data);
  } else {
    text = Make<dom::Text>(point.node->NodeDocument(), DomString(data));
    std::ignore = point.node->InsertBefore(*text, dom::ChildAt(*point.node, point.offset));
  }
  BalanceSpaces({text, offset});
  // Within what was typed, a single space between two words needs no care.
  for (size_t at = data.Find("  "); at != DomStringView::npos; at = data.Find("  ", at)) {
    BalanceSpaces({text, static_cast<uint32_t>(offset + at)});
    while (at < data.size() && data[at] == ' ') ++at;
  }
  const BoundaryPoint end = {text, static_cast<uint32_t>(offset + data.size())};
  BalanceSpaces(end);
  if (end.offset == text->Length()) DropPlaceholderAfter(*text);
  return end;
}

// Returns the child of `ancestor` that follows the point.
dom::Node* SplitKeepingSpaces(const BoundaryPoint& point, dom::Node& ancestor) {
  dom::Node* next = SplitUpTo(point, ancestor);
  if (point.node->IsText() && point.offset > 0) BalanceSpaces(point);
  dom::Node* leaf = next;
  while (leaf && leaf->FirstChild()) leaf = leaf->FirstChild();
  BalanceSpaces({leaf, 0});
  return next;
}

// At the end of a paragraph it takes two breaks to make a new line show.
BoundaryPoint InsertLineBreakAt(const BoundaryPoint& point) {
  const VisibleText line(ParagraphOf(*point.node));
  const bool is_at_end = line.IndexOf(point) == line.Text().size();
  if (!CollapsesSpacesIn(*point.node) && point.node->IsText()) {
    const bool is_open = line.Text().ends_with(u'\n');
    InsertTextAt(point, is_at_end && !is_open ? DomStringView("\n\n") : DomStringView("\n"));
    return {point.node, point.offset + 1};
  }
  dom::Node& parent = point.node->IsText() ? *point.node->Parent() : *point.node;
  dom::Node* next = SplitKeepingSpaces(point, parent);
  dom::Node& added = NewHtmlElement(parent, "br"_name);
  std::ignore = parent.InsertBefore(added, next);
  if (is_at_end && !dom::IsHtml(next, "br"_name))
    std::ignore = parent.InsertBefore(NewHtmlElement(parent, "br"_name), next);
  return next && next->IsText() && !is_at_end ? BoundaryPoint{next, 0}
         : added.Parent()                     ? BoundaryPoint::After(added)
                                              : point;
}

// Enter in an empty item ends the list there.
BoundaryPoint LeaveList(dom::Node& item, const Atom& paragraph_name) {
  dom::Node& list = *item.Parent();
  Isolate(item, list);
  dom::Node& paragraph = NewHtmlElement(item, paragraph_name);
  InsertBeside(paragraph, list, /*is_after=*/true);
  list.Remove();
  HoldLineOpen(paragraph);
  return {&paragraph, 0};
}

BoundaryPoint SplitParagraphAt(const BoundaryPoint& point, dom::Node& host, const Atom& paragraph_name) {
  dom::Node& paragraph = ParagraphOf(*point.node);
  if (dom::IsHtml(&paragraph, "li"_name) && &paragraph != &host && paragraph.Parent() != &host &&
      !HasContent(paragraph))
    return LeaveList(paragraph, paragraph_name);
  const VisibleText line(paragraph);
  const auto [line_start, line_end] = line.ParagraphAround(line.IndexOf(point));
  const bool is_at_start = line.IndexOf(point) == line_start;
  const bool is_at_end = line.IndexOf(point) == line_end;
  const bool stays_whole = &paragraph == &host || IsTableCell(paragraph);
  const DomStringView name = static_cast<dom::Element&>(paragraph).LocalName().View();
  const bool ends_heading = is_at_end && name.size() == 2 && name[0] == 'h' && IsAsciiDigit(name[1]);
  dom::Node& added = stays_whole || ends_heading ? NewHtmlElement(host, paragraph_name) : EmptyCopyOf(paragraph);

  // At the end of a line nothing is cut in two, but typing should go on in the same style.
  for (dom::Node* around = point.node.Get(); is_at_end && !is_at_start && around != &paragraph;
       around = around->Parent()) {
    if (!around->IsElement() || dom::IsHtml(around, "a"_name)) continue;
    dom::Node& copy = EmptyCopyOf(*around);
    MoveSiblings(added.FirstChild(), nullptr, copy);
    std::ignore = added.AppendChild(copy);
  }
  dom::Node* rest = SplitKeepingSpaces(point, paragraph);
  if (stays_whole) {
    dom::Node* limit = NextBlockFrom(rest);
    MoveSiblings(rest, limit, added);
    std::ignore = paragraph.InsertBefore(added, limit);
    if (is_at_start) {
      dom::Node& blank = NewHtmlElement(host, paragraph_name);
      InsertBeside(blank, added, /*is_after=*/false);
      HoldLineOpen(blank);
    }
  } else {
    MoveSiblings(rest, nullptr, added);
    InsertBeside(added, paragraph, /*is_after=*/true);
    HoldLineOpen(paragraph);
  }
  HoldLineOpen(added);
  return VisibleText(added).CaretAt(0);
}

BoundaryPoint InsertLinesAt(BoundaryPoint caret, const TextSelection& selection, const DomString& text,
                            const Atom& paragraph_name) {
  const DomString lines = html::NormalizeNewlines(text, "\n");
  for (size_t start = 0;;) {
    const size_t end = lines.View().Find('\n', start);
    caret = InsertTextAt(caret, lines.View().Substring(start, end - start));
    if (end == DomStringView::npos || !selection.scope->Contains(caret.node.Get())) return caret;
    caret = selection.IsRich() ? SplitParagraphAt(caret, *selection.scope, paragraph_name) : InsertLineBreakAt(caret);
    start = end + 1;
  }
}

// Blocks go between the two halves of the paragraph, and anything else into its line.
BoundaryPoint InsertFragmentAt(const BoundaryPoint& point, dom::Node& fragment, dom::Node& host) {
  dom::Node* last = fragment.LastChild();
  if (!last) return point;
  dom::Node& paragraph = ParagraphOf(*point.node);
  const bool splits =
      HasBlockMarkup(fragment) && &paragraph != &host && !IsTableCell(paragraph) && !dom::IsHtml(&paragraph, "li"_name);
  dom::Node& parent = splits ? *paragraph.Parent() : point.node->IsText() ? *point.node->Parent() : *point.node;
  const bool was_empty = !HasContent(paragraph);
  std::ignore = parent.InsertBefore(fragment, SplitKeepingSpaces(point, parent));
  if (!host.Contains(last)) return {&host, 0};
  if (splits && was_empty) paragraph.Remove();
  PruneEmpty(point.node.Get(), host);
  if (!splits) DropPlaceholderAfter(*last);
  if (last->IsText()) return {last, dom::LengthOf(*last)};
  const VisibleText inside(*last);
  return inside.Text().empty() ? BoundaryPoint::After(*last) : inside.CaretAt(inside.Text().size());
}

}  // namespace

TextSelection ReplaceContent(const TextSelection& selection, const EditCommand& command, const Atom& paragraph_name) {
  dom::Node& host = *selection.scope;
  BoundaryPoint caret = selection.Start();
  if (selection.IsCollapsed() && caret.node->IsText()) {
    const LivePoint kept(caret);
    DropHiddenSpaces(caret);
    caret = kept.Get();
  } else {
    const VisibleText text(host);
    const uint32_t from = text.IndexOf(selection.Start());
    const uint32_t to = text.IndexOf(selection.End());
    if (from < to) {
      caret = DeleteBetween(text.RangeOf(from, to).first, text.RangeOf(from, to).second, host);
    } else if (IsBlock(caret.node.Get()) || !caret.node->IsElement()) {
      caret = text.CaretAt(from);
    }
  }
  if (!host.Contains(caret.node.Get())) return {&host, {&host}, {&host}};

  if (command.kind == EditCommand::kInsertMarkup) {
    caret =
        InsertFragmentAt(caret, ParseInsertedMarkup(host.NodeDocument(), command.text, !command.is_by_script), host);
  } else if (command.kind == EditCommand::kInsertText && !command.text.empty()) {
    caret = InsertLinesAt(caret, selection, command.text, paragraph_name);
  } else {
    BalanceSpaces(selection.IsCollapsed() ? BoundaryPoint() : caret);
    if (dom::LengthOf(*caret.node) == 0) {
      const LivePoint kept(caret);
      PruneEmpty(caret.node.Get(), host);
      caret = kept.Get();
    }
    dom::Node& paragraph = ParagraphOf(*caret.node);
    HoldLineOpen(paragraph);
    // What has been deleted may have been all that followed a <br>.
    const dom::Node* before = caret.offset > 0 ? dom::ChildAt(*caret.node, caret.offset - 1) : nullptr;
    if (dom::IsHtml(before, "br"_name) && !dom::NextSkippingChildren(*before, &paragraph))
      std::ignore = caret.node->AppendChild(NewHtmlElement(host, "br"_name));
    if (command.kind == EditCommand::kInsertParagraph) caret = SplitParagraphAt(caret, host, paragraph_name);
    if (command.kind == EditCommand::kInsertLineBreak) caret = InsertLineBreakAt(caret);
    if (!caret.node->IsText() && host.Contains(caret.node.Get())) {
      const VisibleText line(ParagraphOf(*caret.node));
      caret = line.CaretAt(line.IndexOf(caret));
    }
  }
  return {&host, caret, caret};
}

}  // namespace bulkhead::input
