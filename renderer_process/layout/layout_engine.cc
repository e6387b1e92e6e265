#include "renderer_process/layout/layout_engine.h"

#include <algorithm>

#include "base/trace_event.h"
#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/dom/events/event.h"
#include "renderer_process/dom/flat_tree.h"
#include "renderer_process/html/forms/html_input_element.h"
#include "renderer_process/layout/layout_box.h"
#include "renderer_process/layout/placement.h"
#include "renderer_process/layout/scrollbars.h"
#include "renderer_process/layout/style_font.h"
#include "renderer_process/layout/tree/date_field_text.h"
#include "renderer_process/layout/turned_fragments.h"
#include "renderer_process/layout/used_box.h"

namespace bulkhead::layout {

LayoutEngine& LayoutEngine::From(dom::Document& document) {
  constexpr dom::DocumentSlot kSlot = dom::DocumentSlot::kLayoutEngine;
  if (!document.Part(kSlot)) {
    auto* engine = Make<LayoutEngine>(document);
    document.SetPart(kSlot, engine);
    css::StyleEngine::From(document).SetClient(engine);
    document.AddObserver(*engine);
  }
  return static_cast<LayoutEngine&>(*document.Part(kSlot));
}

LayoutEngine::LayoutEngine(dom::Document& document) : document_(&document), tree_(document) {}

void LayoutEngine::Trace(Visitor* visitor) const {
  visitor->Trace(document_);
  TraceAll(visitor, scrolled_);
  TraceAll(visitor, scrolling_);
}

void LayoutEngine::SetViewport(SizeF size) {
  if (size != viewport_size_ && has_orthogonal_flows_) {
    for (Box* box = tree_.Viewport().FirstChild(); box; box = box->Next(&tree_.Viewport())) {
      if (box->IsOrthogonalTo(box->Parent()->GetWritingMode())) box->InvalidateLayout();
    }
  }
  viewport_size_ = size;
  css::StyleEngine::From(*document_).SetViewport(size);
  RequestPaint();
}

// A container's size may change the styles inside it, and so the sizes of the containers there. Containment keeps
// that from going round in circles, so each round settles one more level. Scroll bars settle in the same rounds.
Box& LayoutEngine::UpdateLayout() {
  constexpr int kMaxRounds = 32;
  constexpr int kRoundsThatRemoveScrollbars = 2;
  for (int round = 0;; ++round) {
    const std::vector<Box*> scrollers = LayOutOnce();
    if (round == kMaxRounds) break;
    bool has_changed = ReportContainerSizes();
    for (Box* scroller : scrollers)
      has_changed |= FitScrollbarsToContent(*scroller, round < kRoundsThatRemoveScrollbars);
    if (!has_changed) break;
  }
  return tree_.Viewport();
}

bool LayoutEngine::ReportContainerSizes() {
  bool has_changed = false;
  for (const Box* box : tree_.QueryContainers()) {
    if (!IsPlaced(*box)) continue;
    const SizeF size = box->placement.fragment->ContentBox().ToFloat().GetSize();
    has_changed |= css::StyleEngine::From(*document_).SetContainerSize(*box->GetElement(), size);
  }
  return has_changed;
}

std::vector<Box*> LayoutEngine::LayOutOnce() {
  css::StyleEngine::From(*document_).UpdateStyle();
  Box& viewport = tree_.Viewport();
  std::optional<trace::Scope> traced;
  if (!viewport.cache.fragments[0] || viewport.children_are_stale || viewport.has_stale_descendant)
    traced.emplace("rendering", "layout");
  if (tree_.Update() >= kManyElements) GuessScrollbars(viewport, /*expects_tall_content=*/true);
  AdoptPrincipalWritingMode();
  const LayoutRect area = Turn(kScreenAxes, viewport.GetWritingMode())(
      LayoutRect{0, 0, LayoutUnit::From(viewport_size_.width), LayoutUnit::From(viewport_size_.height)});
  const FragmentPtr fragment = OnScreen(LayoutBox(viewport, {.available_inline_size = area.width,
                                                             .fixed_inline_size = area.width,
                                                             .fixed_block_size = area.height,
                                                             .writing_mode = viewport.GetWritingMode()}));
  if (fragment == viewport.placement.fragment) return {};
  needs_paint_ = true;
  return CommitPlacement(fragment);
}

// https://drafts.csswg.org/css-writing-modes-4/#principal-flow
void LayoutEngine::AdoptPrincipalWritingMode() {
  Box* root = tree_.Viewport().FirstChild();
  if (!root) return;
  const Box* body = document_->Body() ? Box::Of(*document_->Body()) : nullptr;
  const css::ComputedStyle& principal =
      (body && !body->HasContainment() && !root->HasContainment() ? body : root)->Style();
  root->AdoptWritingMode(principal);
  tree_.Viewport().AdoptWritingMode(principal);
}

void LayoutEngine::RequestPaint() {
  needs_paint_ = true;
  if (dom::DocumentHost* host = document_->Host()) host->ScheduleFrame();
}

void LayoutEngine::Scroll(Box& box, Offset position) {
  position = ClampScroll(*box.placement.fragment, position);
  if (position == box.placement.scroll) return;
  box.placement.scroll = position;
  ++scroll_count_;
  if (!std::ranges::contains(scrolled_, box.GetNode(), &Member<dom::Node>::Get)) scrolled_.emplace_back(box.GetNode());
  RequestPaint();
}

// A scroll has ended once a frame passes without more of it, and the user has let go.
void LayoutEngine::FireScrollEvents() {
  if (scrolled_.empty() && scrolling_.empty()) return;
  RootedVector<dom::Node> targets;
  targets.Items().swap(scrolled_);
  RootedVector<dom::Node> ended;
  std::erase_if(scrolling_, [&](const Member<dom::Node>& node) { return std::ranges::contains(targets, node); });
  if (!document_->Pointer().Pressed() && !document_->Pointer().is_panning) ended.Items().swap(scrolling_);
  scrolling_.insert(scrolling_.end(), targets.begin(), targets.end());
  if (!scrolling_.empty() && document_->Host()) document_->Host()->ScheduleFrame();
  for (const Member<dom::Node>& target : targets) target->FireEvent("scroll"_name, {.bubbles = target->IsDocument()});
  for (const Member<dom::Node>& target : ended) {
    if (target->IsConnected()) target->FireEvent("scrollend"_name, {.bubbles = target->IsDocument()});
  }
}

// Which of a closed <details>' children is shown may change with any summary.
void LayoutEngine::ChildListChanged(const dom::Node& child) {
  if (dom::IsHtml(&child, "summary"_name) && dom::IsHtml(child.Parent(), "details"_name))
    tree_.InvalidateSubtree(*child.Parent());
  RequestPaint();
}

void LayoutEngine::NodeInserted(dom::Node& node) {
  tree_.NodeInserted(node);
  if (const dom::Node* parent = dom::flat_tree::Parent(node)) tree_.InvalidateChildren(*parent);
  ChildListChanged(node);
}

void LayoutEngine::NodeWillBeRemoved(dom::Node& node) {
  tree_.NodeWillBeRemoved(node);
  ChildListChanged(node);
}

void LayoutEngine::NodeWillLeaveFlatTree(dom::Node& node) {
  tree_.InvalidateSubtree(node);
  RequestPaint();
}

void LayoutEngine::TextChanged(dom::CharacterData& node) {
  if (!node.IsText()) return;
  tree_.TextChanged(node);
  RequestPaint();
}

void LayoutEngine::AttributeChanged(dom::Element& element, const Atom& name, const DomString*, const DomString*) {
  if (name == "class"_name || name == "style"_name) return;
  if (element.GetNamespace() == dom::Namespace::kSvg) {
    tree_.SvgChanged(element);
    RequestPaint();
  }
  const Box* box = Box::Of(element);
  if ((box && box->reads_attributes) || element.IsHtml("option"_name)) ElementContentChanged(element);
}

// Ticks are painted from the element's state, a drop-down shows its selected option, and focus changes a date's form.
void LayoutEngine::ElementStateChanged(dom::Element& element) {
  const auto* input = dom::As<html::HtmlInputElement>(&element);
  if (element.IsHtml("option"_name) || (input && DateFieldText(*input))) tree_.InvalidateChildren(element);
  RequestPaint();
}

void LayoutEngine::ElementContentChanged(dom::Element& element) {
  if (!element.IsConnected()) return;
  tree_.InvalidateSubtree(element);
  RequestPaint();
}

void LayoutEngine::StyleChanged(dom::Element& element, css::Stage stage) {
  if (stage != css::Stage::kNone) needs_paint_ = true;
  Box* box = Box::Of(element);
  const css::ComputedStyle* style = css::StyleOf(element);
  if (element.GetNamespace() == dom::Namespace::kSvg) tree_.SvgChanged(element);
  // These are made from more than the element's own style.
  const bool is_derived =
      box && (box->Role() == BoxRole::kAltText || (box->Role() == BoxRole::kSlider && stage == css::Stage::kLayout));
  if (stage == css::Stage::kBoxTree || !style || is_derived) {
    tree_.InvalidateSubtree(element);
  } else if (box) {
    tree_.Restyle(*box, *style, stage == css::Stage::kLayout);
  } else if (style->display != css::Display::kNone) {
    // Its text may be in an ancestor's box.
    tree_.InvalidateChildren(element);
  }
}

void LayoutEngine::StyleImageLoaded(css::Stage stage) {
  dom::Element* root = document_->DocumentElement();
  if (root && stage >= css::Stage::kLayout) tree_.InvalidateSubtree(*root);
  RequestPaint();
}

css::FontUnits LayoutEngine::FontUnitsOf(const css::ComputedStyle& style) {
  const std::shared_ptr<text::Font> font = SelectFont(style);
  return {.x_height = font->Metrics().x_height,
          .zero_advance = font->Shape(u"0").width - font->Description().letter_spacing,
          .normal_line_height = static_cast<float>(font->Metrics().LineSpacing())};
}

std::optional<css::UsedBox> LayoutEngine::UsedBoxOf(dom::Element& element) {
  UpdateLayout();
  const Box* box = Box::Of(element);
  return box && IsPlaced(*box) ? std::optional(MeasureUsedBox(*box)) : std::nullopt;
}

}  // namespace bulkhead::layout
