#include "renderer_process/layout/tree/box_tree.h"

#include <algorithm>
#include <utility>

#include "base/ascii.h"
#include "renderer_process/css/skipped_content.h"
#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/dom/flat_tree.h"
#include "renderer_process/dom/shadow_root.h"
#include "renderer_process/html/editing_host.h"
#include "renderer_process/html/elements/svg_element.h"
#include "renderer_process/layout/scrollbars.h"
#include "renderer_process/layout/svg/foreign_objects.h"
#include "renderer_process/layout/tree/anonymous_boxes.h"
#include "renderer_process/layout/tree/counters.h"
#include "renderer_process/layout/tree/element_boxes.h"
#include "renderer_process/layout/tree/first_letter.h"
#include "renderer_process/layout/tree/generated_content.h"
#include "renderer_process/text/characters.h"

namespace bulkhead::layout {
namespace {

namespace flat_tree = dom::flat_tree;

bool IsBlank(const dom::Node& text) {
  return dom::As<dom::Text>(&text)->Data().View().Visit(
      [](auto characters) { return std::ranges::all_of(characters, IsAsciiWhitespace); });
}

// Unlinks the boxes that nodes point at, which will be appended again, and deletes all others.
void ReleaseChildren(Box& parent) {
  while (Box* child = parent.FirstChild()) {
    std::unique_ptr<Box> detached = child->Detach();
    if (child->IsPrincipal()) {
      std::ignore = detached.release();
    } else {
      ReleaseChildren(*child);
    }
  }
}

// Keeping a pseudo-element's box keeps its number, which spares counting through the document again.
std::unique_ptr<Box> TakePseudo(const Box& parent, Box* child, css::PseudoElement pseudo) {
  return child && child->Pseudo() == pseudo && child->GetNode() == parent.GetNode() ? child->Detach() : nullptr;
}

void MarkChildrenStale(Box& box) {
  box.children_are_stale = true;
  for (Box* above = box.Parent(); above && !above->has_stale_descendant; above = above->Parent()) {
    above->has_stale_descendant = true;
  }
}

}  // namespace

BoxTree::BoxTree(dom::Document& document)
    : document_(document),
      viewport_(std::make_unique<Box>(BoxKind::kBlock, &document,
                                      css::AnonymousStyle(*MakeRef<css::ComputedStyle>(), css::Display::kBlock),
                                      dom::QuirksMode::kNoQuirks)) {
  viewport_->SetRole(BoxRole::kViewport);
  document.SetBox(viewport_.get());
}

void BoxTree::InvalidateChildren(const dom::Node& node) {
  if (!viewport_->FirstChild()) return MarkChildrenStale(*viewport_);
  const dom::Node* owner = &node;
  while (owner && !owner->Box()) owner = flat_tree::Parent(*owner);
  if (owner) MarkChildrenStale(*Box::Of(*owner));
}

void BoxTree::InvalidateSubtree(dom::Node& node) {
  const dom::Node* parent = flat_tree::Parent(node);
  if (!parent) return;
  InvalidateChildren(*parent);
  // Only an element with `display: contents`, or one that is too deep, has no box while its children do.
  for (dom::Node* at = viewport_->FirstChild() ? &node : nullptr; at;) {
    Box* box = Box::Of(*at);
    if (box) Destroy(*box);
    at = box ? flat_tree::NextSkippingChildren(*at, &node) : flat_tree::Next(*at, &node);
  }
}

void BoxTree::NodeInserted(const dom::Node& node) {
  // A new <svg> is searched when it gets its box.
  if (has_foreign_objects_ || !html::IsSvg(&node) || !html::IsSvg(node.Parent())) return;
  const auto& element = static_cast<const dom::Element&>(node);
  has_foreign_objects_ = IsForeignObject(element) || !ForeignObjectsIn(element).empty();
}

void BoxTree::SvgChanged(const dom::Element& element) {
  if (!has_foreign_objects_ || !element.IsConnected()) return;
  IsForeignObject(element) ? InvalidateChildren(*element.Parent()) : InvalidateChildren(element);
}

void BoxTree::NodeWillBeRemoved(dom::Node& node) {
  InvalidateSubtree(node);
  std::erase_if(saved_scrolls_,
                [&](const auto& entry) { return dom::IsShadowIncludingInclusiveAncestor(node, entry.first); });
}

void BoxTree::Destroy(Box& box) {
  for (Box* at = &box; at; at = at->Next(&box)) {
    NoteCounters(*at);
    if (!at->IsPrincipal()) continue;
    at->GetNode()->SetBox(nullptr);
    if (at->HasContainment()) query_containers_.erase(at);
    if (!first_letter_owners_.empty()) first_letter_owners_.erase(at);
    if (at->placement.scroll != Offset{}) saved_scrolls_[at->GetNode()] = at->placement.scroll;
  }
  box.Detach();
}

void BoxTree::NoteCounters(const Box& box) {
  if (box.Kind() == BoxKind::kText) return;
  const bool shows = ShowsCounters(box);
  shows_counters_ = shows_counters_ || shows;
  if (shows || (shows_counters_ && ChangesCounters(box))) counters_are_stale_ = true;
}

void BoxTree::Restyle(Box& box, const css::ComputedStyle& style, bool affects_layout) {
  const css::StylePtr old = &box.Style();
  box.SetStyle(&style);
  // Fragments know how far these reach.
  if (box.HasInkOutset() || box.HasTransform() || old->IsTransformRoot()) affects_layout = true;
  // The styles of first lines and letters are derived afresh with each layout.
  if (style.is_under_first_line || (!first_letter_owners_.empty() && first_letter_owners_.contains(&box)))
    affects_layout = true;
  if (affects_layout) box.InvalidateLayout();

  // Generated and anonymous boxes derive their styles when they are made.
  bool rebuild = false;
  for (Box& child : ChildrenOf(box)) {
    // Whether the body keeps its own overflow depends on the root's.
    if (affects_layout && child.Role() == BoxRole::kBody) child.InvalidateLayout();
    if (!child.IsPrincipal()) {
      rebuild = true;
    } else if (child.Kind() > BoxKind::kInline && &child.Style() == old.Get()) {
      child.SetStyle(&style);
    }
  }
  if (rebuild) MarkChildrenStale(box);
  if (box.IsInTopLayer()) InvalidateChildren(*flat_tree::Parent(*box.GetNode()));  // For its backdrop.
}

void BoxTree::TextChanged(dom::Node& text) {
  Box* box = Box::Of(text);
  box && !IsBlank(text) ? box->InvalidateLayout() : InvalidateSubtree(text);
}

size_t BoxTree::Update() {
  UpdateBox(*viewport_, 0);
  if (std::exchange(counters_are_stale_, false)) UpdateCounters(*viewport_);
  if (!viewport_->cache.fragments[0]) {
    for (Box* owner : first_letter_owners_) {
      if (!owner->cache.fragments[0]) UpdateFirstLetter(*owner);
    }
  }
  return std::exchange(new_element_boxes_, 0);
}

void BoxTree::UpdateBox(Box& box, int depth) {
  const bool has_stale_descendant = std::exchange(box.has_stale_descendant, false);
  if (std::exchange(box.children_are_stale, false) && box.IsPrincipal()) {
    RebuildChildren(box, depth);
  } else if (has_stale_descendant) {
    for (Box& child : ChildrenOf(box)) {
      if (child.children_are_stale || child.has_stale_descendant) UpdateBox(child, depth + 1);
    }
  }
}

void BoxTree::RebuildChildren(Box& box, int depth) {
  if (box.Kind() == BoxKind::kReplaced && html::IsSvg(box.GetNode())) return AppendForeignObjects(box, depth);
  if (box.Kind() == BoxKind::kReplaced || box.Kind() > BoxKind::kInline) return;
  if (box.FirstChild() || box.placement.container || box.IsViewport()) box.InvalidateLayout();
  // Another of the blocks inside may come to hold the first line.
  for (Box* at = box.Style().is_under_first_line ? box.FirstChild() : nullptr; at; at = at->Next(&box)) at->cache = {};
  std::unique_ptr<Box> marker = TakePseudo(box, box.FirstChild(), css::PseudoElement::kMarker);
  std::unique_ptr<Box> before = TakePseudo(box, box.FirstChild(), css::PseudoElement::kBefore);
  std::unique_ptr<Box> after = TakePseudo(box, box.LastChild(), css::PseudoElement::kAfter);
  ReleaseChildren(box);
  dom::Element* element = box.GetElement();
  if (!element) return AppendNodes(box, document_, depth);
  if (AppendBuiltInContent(box)) return;

  AppendPseudo(box, *element, css::PseudoElement::kMarker, std::move(marker));
  AppendPseudo(box, *element, css::PseudoElement::kBefore, std::move(before));
  AppendNodes(box, *element, depth);
  if (reveals_skipped_content_ && css::SkipsContent(*element)) AppendSkippedContent(box, depth);
  AppendPseudo(box, *element, css::PseudoElement::kAfter, std::move(after));
  // The caret needs a line.
  if (!box.FirstChild() && element->Has("contenteditable"_name) && html::EditingHostOf(element) == element)
    AppendGeneratedText(box, &box.Style(), std::u16string(1, text::kZeroWidthSpace));
  if (box.Role() == BoxRole::kFieldset) ChooseLegend(box);
}

void BoxTree::AppendForeignObjects(Box& svg, int depth) {
  if (depth >= kMaxBoxDepth || (!has_foreign_objects_ && svg.placement.container)) return;
  const std::vector<dom::Element*> objects = ForeignObjectsIn(*svg.GetElement());
  has_foreign_objects_ |= !objects.empty();
  if (svg.placement.container) svg.InvalidateLayout();
  // A <switch> may have chosen another.
  const std::unordered_set<const dom::Node*> wanted(objects.begin(), objects.end());
  for (Box* child = svg.FirstChild(); child;) {
    Box& box = *std::exchange(child, child->NextSibling());
    if (!wanted.contains(box.GetNode())) Destroy(box);
  }
  ReleaseChildren(svg);
  for (dom::Element* object : objects) {
    const css::ComputedStyle* style = css::StyleOf(*object);
    if (style && style->display < css::Display::kContents) AppendElement(svg, *object, *style, depth + 1);
  }
}

// Steps into elements that make no box by a loop, as they can nest without limit.
void BoxTree::AppendNodes(Box& parent, const dom::Node& container, int depth, bool wants_skipped) {
  const bool skips = container.IsElement() && css::SkipsContent(static_cast<const dom::Element&>(container));
  for (dom::Node* node = flat_tree::FirstChild(container); node;) {
    auto* element = dom::As<dom::Element>(node);
    const css::ComputedStyle* style = element ? css::StyleOf(*element) : nullptr;
    const bool is_child = flat_tree::Parent(*node) == &container;
    const bool is_wanted = ((skips || !is_child) && css::IsSkippedChild(*node)) == (wants_skipped && is_child);
    if (is_wanted && node->IsText()) {
      AppendText(parent, *node);
    } else if (is_wanted && style && style->display != css::Display::kNone) {
      const bool fits =
          depth < kMaxBoxDepth || element->Box() || (depth == kMaxBoxDepth && !element->FirstElementChild());
      if (!fits && !std::exchange(has_warned_of_depth_, true) && document_.Host())
        document_.Host()->Warn("Elements nest more than 600 deep. Further in, only the innermost get boxes.");
      if (style->display != css::Display::kContents && fits) {
        AppendElement(parent, *element, *style, depth + 1);
      } else {
        AppendPseudo(parent, *element, css::PseudoElement::kBefore);
        if (dom::Node* child = flat_tree::FirstChild(*element)) {
          node = child;
          continue;
        }
        AppendPseudo(parent, *element, css::PseudoElement::kAfter);
      }
    }
    while (!flat_tree::NextSibling(*node) && flat_tree::Parent(*node) != &container) {
      node = flat_tree::Parent(*node);
      AppendPseudo(parent, *dom::As<dom::Element>(node), css::PseudoElement::kAfter);
    }
    node = flat_tree::NextSibling(*node);
  }
}

void BoxTree::AppendSkippedContent(Box& box, int depth) {
  const auto style = MakeRef<css::ComputedStyle>(*css::AnonymousStyle(box.Style(), css::Display::kBlock));
  style->contain = {.size = true, .layout = true, .paint = true};
  Box& holder = AppendWrapped(box, std::make_unique<Box>(BoxKind::kBlock, nullptr, style, box.Mode()));
  AppendNodes(holder, *box.GetNode(), depth + 1, /*wants_skipped=*/true);
}

void BoxTree::RevealSkippedContent() {
  if (!std::exchange(reveals_skipped_content_, true)) InvalidateSubtree(*document_.DocumentElement());
}

void BoxTree::AppendText(Box& parent, dom::Node& text) {
  std::unique_ptr<Box> box(Box::Of(text));
  const dom::Element* element = flat_tree::ParentElement(text);
  const css::ComputedStyle* style = element == parent.GetNode() ? &parent.Style() : css::StyleOf(*element);

  if (parent.Kind() == BoxKind::kTableColumn || (!ShowsBlankText(parent, *style) && IsBlank(text))) {
    return text.SetBox(nullptr);
  }
  if (box) {
    box->SetStyle(style);
    box->SetSkippedText(0);
  } else {
    box = std::make_unique<Box>(BoxKind::kText, &text, style, document_.Mode());
    box->children_are_stale = false;
    text.SetBox(box.get());
  }
  AppendWrapped(parent, std::move(box));
}

void BoxTree::AppendElement(Box& parent, dom::Element& element, const css::ComputedStyle& style, int depth) {
  if (parent.Kind() == BoxKind::kTableColumn && style.display != css::Display::kTableColumn) return;
  std::unique_ptr<Box> box(Box::Of(element));
  const bool is_new = !box;
  if (is_new) {
    ++new_element_boxes_;
    box = MakeElementBox(element, style);
    if (box->Kind() == BoxKind::kBlock && (!box->IsControl() || element.IsHtml("button"_name)) &&
        css::StyleOf(element, css::PseudoElement::kFirstLetter))
      first_letter_owners_.insert(box.get());
    element.SetBox(box.get());
    if (box->HasContainment() && style.container_type != css::ContainerType::kNormal)
      query_containers_.insert(box.get());
    NoteCounters(*box);
    if (!saved_scrolls_.empty()) {
      if (const auto saved = saved_scrolls_.extract(&element)) box->placement.scroll = saved.mapped();
    }
  }
  if (box->IsOutOfFlow() && document_.IsInTopLayer(element)) {
    box->MoveToTopLayer();
    AppendPseudo(parent, element, css::PseudoElement::kBackdrop);
  }
  Box& appended = AppendWrapped(parent, std::move(box));
  const size_t boxes_before = new_element_boxes_;
  UpdateBox(appended, depth);
  if (is_new && appended.IsScrollContainer()) {
    const bool has_limit = !style.height.IsAuto() || !style.max_height.IsNone() || appended.IsFlexItem();
    GuessScrollbars(appended, has_limit && new_element_boxes_ - boxes_before >= kManyElements);
  }
}

void BoxTree::AppendPseudo(Box& parent, dom::Element& element, css::PseudoElement pseudo, std::unique_ptr<Box> old) {
  const css::ComputedStyle* style = css::StyleOf(element, pseudo);
  if (!style || parent.Kind() == BoxKind::kTableColumn) return;
  if (old && &old->Style() == style) {
    AppendWrapped(parent, std::move(old));
    return;
  }
  std::unique_ptr<Box> box = MakePseudoBox(element, pseudo, *style);
  if (!box) return;
  if (pseudo == css::PseudoElement::kBackdrop) box->MoveToTopLayer();
  if (ReadsAttributes(*style)) parent.reads_attributes = true;
  NoteCounters(AppendWrapped(parent, std::move(box)));
}

}  // namespace bulkhead::layout
