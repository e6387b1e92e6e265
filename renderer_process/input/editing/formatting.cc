#include "renderer_process/input/editing/formatting.h"

#include <algorithm>

#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/tree_traversal.h"
#include "renderer_process/html/microsyntax.h"
#include "renderer_process/input/editing/tree_edits.h"
#include "renderer_process/input/editing/visible_text.h"

namespace bulkhead::input {
namespace {

// The tags that have the same effect.
DomStringView KinOf(const DomString& tag) {
  for (const DomStringView kin : {DomStringView("b strong"), DomStringView("i em"), DomStringView("strike s del")}) {
    if (html::HasKeyword(kin, tag)) return kin;
  }
  return tag;
}

// The nearest, at or above `node` and inside `host`.
dom::Element* EnclosingTag(dom::Node* node, DomStringView tags, const dom::Node& host) {
  for (; node && node != &host; node = node->Parent()) {
    auto* element = dom::As<dom::Element>(node);
    if (element && html::HasKeyword(tags, element->LocalName().View())) return element;
  }
  return nullptr;
}

bool ShowsAs(dom::Node& node, const DomString& tag, const dom::Node& host) {
  css::StyleEngine::From(node.NodeDocument()).UpdateStyle();
  const dom::Element* element = node.IsElement() ? static_cast<dom::Element*>(&node) : node.ParentElement();
  const css::ComputedStyle* style = element ? css::StyleOf(*element) : nullptr;
  if (style && tag == "b") return style->font_weight >= 600;
  if (style && tag == "i") return style->font_style != css::FontStyle::kNormal;
  return EnclosingTag(&node, KinOf(tag), host);
}

// The texts, images and breaks that the selection touches, or else the node that the caret is in.
RootedVector<dom::Node> SelectedLeaves(const TextSelection& selection) {
  RootedVector<dom::Node> leaves;
  const dom::Range& range = *Make<dom::Range>(selection.Start(), selection.End());
  for (dom::Node *node = range.First(), *past = range.PastLast(); !selection.IsCollapsed() && node != past;
       node = dom::NextInTree(*node, nullptr)) {
    if (const auto* text = dom::As<dom::Text>(node)) {
      const bool is_between_blocks = TrimAsciiWhitespace(text->Data()).empty() &&
                                     (IsBlock(node->PreviousSibling()) || IsBlock(node->NextSibling()));
      if (range.PartOf(*node).first < range.PartOf(*node).second && !is_between_blocks) leaves.push_back(node);
    } else if (dom::IsHtml(node, "br"_name) || dom::IsHtml(node, "img"_name)) {
      leaves.push_back(node);
    }
  }
  if (leaves.empty()) leaves.push_back(selection.Start().node.Get());
  return leaves;
}

// Cuts the texts at its ends, so that each is wholly in or out.
TextSelection SplitAtEnds(const TextSelection& selection) {
  dom::BoundaryPoint start = selection.Start();
  dom::BoundaryPoint end = selection.End();
  if (end.node->IsText()) SplitUpTo(end, *end.node->Parent());
  if (start.node->IsText() && start.offset > 0 && start.offset < dom::LengthOf(*start.node)) {
    dom::Node* rest = SplitUpTo(start, *start.node->Parent());
    if (end.node == start.node) end = {rest, end.offset - start.offset};
    if (end.node == start.node->Parent()) ++end.offset;
    start = {rest, 0};
  }
  return {selection.scope, start, end};
}

void WrapInline(dom::Node& leaf, dom::Element& wrapper) {
  auto* before = dom::As<dom::Element>(leaf.PreviousSibling());
  const bool joins = before && before->LocalName() == wrapper.LocalName() && before->HasSameAttributes(wrapper);
  if (!joins) InsertBeside(wrapper, leaf, /*is_after=*/false);
  std::ignore = (joins ? *before : wrapper).AppendChild(leaf);
}

void TakeOutOf(dom::Node& leaf, DomStringView tags, const dom::Node& host) {
  for (dom::Element* around = EnclosingTag(leaf.Parent(), tags, host); around;) {
    dom::Node* above = around->Parent();
    Isolate(leaf, *around);
    Unwrap(*around);
    around = EnclosingTag(above, tags, host);
  }
}

void FormatInline(const TextSelection& selection, const EditCommand& command) {
  dom::Node& host = *selection.scope;
  const bool removes = HasFormat(selection, command);
  for (const Member<dom::Node>& leaf : SelectedLeaves(SplitAtEnds(selection))) {
    if (leaf == &host || leaf->FirstChild() || IsBlock(leaf.Get())) continue;
    if (command.kind == EditCommand::kRemoveFormat) {
      TakeOutOf(*leaf, "b strong i em u s strike del ins sub sup font span mark code small big", host);
    } else if (command.kind == EditCommand::kLink) {
      TakeOutOf(*leaf, "a", host);
      dom::Element& link = NewHtmlElement(host, "a"_name);
      link.SetAttributeValue("href"_name, command.text);
      if (!command.text.empty()) WrapInline(*leaf, link);
    } else if (removes) {
      TakeOutOf(*leaf, KinOf(command.text), host);
      if (!ShowsAs(*leaf, command.text, host)) continue;
      dom::Element& plain = NewHtmlElement(host, "span"_name);
      plain.SetAttributeValue(
          "style"_name, command.text == "b" ? DomString("font-weight: normal;") : DomString("font-style: normal;"));
      WrapInline(*leaf, plain);
    } else if (!ShowsAs(*leaf, command.text, host)) {
      WrapInline(*leaf, NewHtmlElement(host, Atom(command.text)));
    }
  }
  host.Normalize();
}

// Puts the leaf's line into a new element, which takes the place of its paragraph where that may go.
dom::Element& Rewrap(dom::Node& leaf, dom::Node& host, const Atom& name) {
  dom::Node& paragraph = ParagraphOf(leaf);
  dom::Element& added = NewHtmlElement(host, name);
  const bool stays = &paragraph == &host || EnclosingTag(&paragraph, "li td th", host) == &paragraph;
  dom::Node* first = stays && &leaf != &paragraph ? &leaf : paragraph.FirstChild();
  while (first && first->Parent() != &paragraph) first = first->Parent();
  dom::Node* limit = stays ? first : nullptr;
  while (stays && first && first->PreviousSibling() && !IsBlock(first->PreviousSibling()))
    first = first->PreviousSibling();
  while (limit && !IsBlock(limit)) limit = limit->NextSibling();
  MoveSiblings(first, limit, added);
  if (stays) {
    std::ignore = paragraph.InsertBefore(added, limit);
  } else {
    InsertBeside(added, paragraph, /*is_after=*/false);
    paragraph.Remove();
  }
  HoldLineOpen(added);
  return added;
}

// Returns the element that the leaf's line is now in.
dom::Node& ToggleListItem(dom::Node& leaf, dom::Node& host, const Atom& list_name, bool removes) {
  dom::Element* item = EnclosingTag(&leaf, "li", host);
  if (item && item->Parent() != &host) {
    dom::Node& old_list = *item->Parent();
    Isolate(*item, old_list);
    dom::Element& plain = NewHtmlElement(host, "div"_name);
    MoveSiblings(item->FirstChild(), nullptr, plain);
    InsertBeside(plain, old_list, /*is_after=*/false);
    old_list.Remove();
    if (removes) return plain;
    item = &Rewrap(plain, host, "li"_name);
  } else {
    item = &Rewrap(leaf, host, "li"_name);
  }
  WrapInline(*item, NewHtmlElement(host, list_name));
  return *item;
}

void FormatParagraphs(const TextSelection& selection, const EditCommand& command) {
  dom::Node& host = *selection.scope;
  const bool removes = HasFormat(selection, command);
  const dom::Node* done = nullptr;
  for (const Member<dom::Node>& leaf : SelectedLeaves(selection)) {
    if (!host.Contains(leaf.Get()) || (done && done->Contains(leaf.Get()))) continue;
    done = command.kind == EditCommand::kToggleList ? &ToggleListItem(*leaf, host, Atom(command.text), removes)
                                                    : &Rewrap(*leaf, host, Atom(command.text));
  }
}

TextSelection SelectionOfIndices(dom::Node& host, uint32_t from, uint32_t to) {
  const VisibleText text(host);
  to = std::min<uint32_t>(to, text.Text().size());
  if (from >= to) return {&host, text.CaretAt(to), text.CaretAt(to)};
  return {&host, text.RangeOf(from, to).first, text.RangeOf(from, to).second};
}

}  // namespace

bool HasFormat(const TextSelection& selection, const EditCommand& command) {
  if (command.kind != EditCommand::kToggleInline && command.kind != EditCommand::kToggleList) return false;
  return std::ranges::all_of(SelectedLeaves(selection), [&](const Member<dom::Node>& leaf) {
    return ShowsAs(*leaf, command.text, *selection.scope);
  });
}

TextSelection Format(const TextSelection& selection, const EditCommand& command) {
  const VisibleText before(*selection.scope);
  const uint32_t from = before.IndexOf(selection.Start());
  const uint32_t to = before.IndexOf(selection.End());
  if (command.kind >= EditCommand::kFormatBlock) {
    FormatParagraphs(SelectionOfIndices(*selection.scope, from, to), command);
  } else if (from < to) {
    FormatInline(selection, command);
  }
  return SelectionOfIndices(*selection.scope, from, to);
}

TextSelection ToggleTypedText(const TextSelection& caret, uint32_t length, const std::set<std::string>& tags) {
  if (tags.empty()) return caret;
  const uint32_t end = VisibleText(*caret.scope).IndexOf(caret.focus);
  for (const std::string& tag : tags) {
    Format(SelectionOfIndices(*caret.scope, end - std::min(length, end), end),
           {.kind = EditCommand::kToggleInline, .text = DomString::FromLatin1(tag)});
  }
  return SelectionOfIndices(*caret.scope, end, end);
}

}  // namespace bulkhead::input
