#include "renderer_process/layout/tree/box.h"

#include <utility>

#include "renderer_process/dom/document.h"

namespace bulkhead::layout {

Box::Box(BoxKind kind, dom::Node* node, css::StylePtr style, dom::QuirksMode mode, css::PseudoElement pseudo)
    : node_(node), kind_(kind), pseudo_(pseudo), mode_(mode) {
  SetStyle(std::move(style));
}

// The node is left alone, as it may have been collected already. The builder limits the depth of this recursion.
Box::~Box() {
  for (Box* child = first_child_; child;) delete std::exchange(child, child->next_sibling_);
}

dom::Element* Box::GetElement() const { return dom::As<dom::Element>(node_); }

bool Box::InQuirksMode() const { return mode_ == dom::QuirksMode::kQuirks; }

void Box::SetRole(BoxRole role) {
  role_ = role;
  if (role != BoxRole::kForeignObject) return;
  EnsureRare();
  SetStyle(style_);
}

void Box::SetStyle(css::StylePtr style) {
  style_ = std::move(style);
  writing_mode_ = style_->writing_mode;
  is_rtl_ = style_->direction == css::Direction::kRtl;
  // Text shares its parent's style, but none of the properties that are not inherited.
  has_ink_outset_ = !style_->text_shadow.empty();
  if (kind_ > BoxKind::kInline) return;

  const css::ComputedStyle& own = *style_;
  const bool is_table_part = own.display >= css::Display::kTableRowGroup && own.display <= css::Display::kTableCaption;
  inline_level_ = !IsOutsideMarker() && (own.IsInlineLevel() || (kind_ == BoxKind::kReplaced && is_table_part));
  out_of_flow_ = own.IsAbsolutelyPositioned();
  floating_ = own.IsFloating() && !out_of_flow_;
  has_transform_ = kind_ != BoxKind::kInline && (own.IsTransformRoot() || role_ == BoxRole::kForeignObject);
  const css::Containment contained = kind_ <= BoxKind::kReplaced ? own.UsedContainment() : css::Containment();
  contains_paint_ = contained.paint;
  contains_positioned_ = contained.layout || contained.paint;
  has_containment_ = contains_positioned_ || contained.inline_size;
  is_layer_ =
      own.IsPositioned() || contains_positioned_ || has_transform_ || own.IsGroup() || (own.z_index && IsFlexItem());
  has_overflow_ = kind_ <= BoxKind::kTable && (contains_paint_ || own.overflow_x != css::Overflow::kVisible ||
                                               own.overflow_y != css::Overflow::kVisible);
  const auto any_relative = [](const auto&... lengths) {
    return ((lengths.HasPercent() || lengths.type == css::Length::Type::kStretch) || ...);
  };
  has_percent_width_ = any_relative(own.width, own.min_width, own.max_width, own.inset.left, own.inset.right);
  has_percent_height_ = any_relative(own.height, own.min_height, own.max_height, own.inset.top, own.inset.bottom);
  const auto any = [](const css::Sides<css::Length>& sides) {
    return !sides.top.IsZero() || !sides.right.IsZero() || !sides.bottom.IsZero() || !sides.left.IsZero();
  };
  has_edges_ = own.border_width != css::Sides<float>{} || any(own.margin) || any(own.padding);
  has_ink_outset_ = has_ink_outset_ || !own.box_shadow.empty() || !own.border_image_source.empty() ||
                    own.outline_style != css::BorderStyle::kNone;
  AnnounceLayers();
}

void Box::AdoptWritingMode(const css::ComputedStyle& principal) {
  const bool is_rtl = principal.direction == css::Direction::kRtl;
  if (writing_mode_ == principal.writing_mode && is_rtl_ == is_rtl) return;
  writing_mode_ = principal.writing_mode;
  is_rtl_ = is_rtl;
  InvalidateLayout();
}

bool Box::StartsAt(css::Side side) const {
  const css::Side own = css::FlowSide(writing_mode_, side);
  return own == css::Side::kTop || own == SideOf(kInlineAxis, is_rtl_);
}

// https://drafts.csswg.org/css-logical-1/#float-clear
bool Box::FloatsLeft() const {
  const css::Float side = style_->floating;
  return side < css::Float::kInlineStart ? side == css::Float::kLeft
                                         : (side == css::Float::kInlineEnd) == parent_->is_rtl_;
}

css::Clear Box::UsedClear() const {
  const css::Clear side = style_->clear;
  if (side != css::Clear::kInlineStart && side != css::Clear::kInlineEnd) return side;
  return (side == css::Clear::kInlineEnd) == parent_->is_rtl_ ? css::Clear::kLeft : css::Clear::kRight;
}

void Box::AnnounceLayers() {
  if (!is_layer_ && !may_contain_layers_) return;
  for (Box* box = parent_; box && !box->may_contain_layers_; box = box->parent_) box->may_contain_layers_ = true;
}

Box* Box::NextSkippingChildren(const Box* root) const {
  for (const Box* box = this; box && box != root; box = box->parent_) {
    if (box->next_sibling_) return box->next_sibling_;
  }
  return nullptr;
}

Box& Box::Append(std::unique_ptr<Box> child) {
  Box& box = *child.release();
  box.parent_ = this;
  box.previous_sibling_ = last_child_;
  (last_child_ ? last_child_->next_sibling_ : first_child_) = &box;
  last_child_ = &box;
  if (box.inline_level_) has_inline_children_ = true;
  if (IsFlexOrGrid() && box.style_->z_index) box.is_layer_ = true;
  box.AnnounceLayers();
  return box;
}

Box& Box::InsertBefore(std::unique_ptr<Box> sibling) {
  Box& box = *sibling.release();
  box.parent_ = parent_;
  box.next_sibling_ = this;
  box.previous_sibling_ = previous_sibling_;
  (previous_sibling_ ? previous_sibling_->next_sibling_ : parent_->first_child_) = &box;
  previous_sibling_ = &box;
  box.AnnounceLayers();
  return box;
}

std::unique_ptr<Box> Box::Detach() {
  if (parent_) {
    (previous_sibling_ ? previous_sibling_->next_sibling_ : parent_->first_child_) = next_sibling_;
    (next_sibling_ ? next_sibling_->previous_sibling_ : parent_->last_child_) = previous_sibling_;
    if (!parent_->first_child_) parent_->has_inline_children_ = false;
  }
  parent_ = previous_sibling_ = next_sibling_ = nullptr;
  return std::unique_ptr<Box>(this);
}

bool Box::IsFormattingRoot() const {
  if (kind_ != BoxKind::kBlock || floating_ || out_of_flow_) return true;
  if (style_->display != css::Display::kBlock && style_->display != css::Display::kListItem) return true;
  if (role_ != BoxRole::kNone && role_ != BoxRole::kBody) return true;
  return IsScrollContainer() || IsFlexItem() || IsOutsideMarker() || has_containment_ || style_->HasColumns() ||
         style_->align_content != css::Alignment::kNormal || SpansColumns() || writing_mode_ != parent_->writing_mode_;
}

// https://drafts.csswg.org/css-overflow-3/#overflow-propagation
bool Box::GivesOverflowToViewport() const {
  return role_ == BoxRole::kRoot || (role_ == BoxRole::kBody && parent_ && !parent_->has_overflow_);
}

LayoutRect Box::ApplyClip(LayoutRect rect, const LayoutRect& clip) const {
  if (IsField() || contains_paint_ || style_->overflow_x != css::Overflow::kVisible)
    rect = {clip.x, rect.y, clip.width, rect.height};
  if (IsField() || contains_paint_ || style_->overflow_y != css::Overflow::kVisible)
    rect = {rect.x, clip.y, rect.width, clip.height};
  return rect;
}

bool Box::CanContain(const Box& out_of_flow) const {
  if (role_ == BoxRole::kViewport || out_of_flow.in_top_layer_) return role_ == BoxRole::kViewport;
  if (has_transform_ || contains_positioned_) return true;
  return out_of_flow.style_->position == css::Position::kAbsolute && style_->IsPositioned();
}

bool Box::IsStackingContext() const {
  if (role_ == BoxRole::kViewport) return true;
  return is_layer_ &&
         (style_->z_index || contains_positioned_ || in_top_layer_ || has_transform_ || style_->IsGroup() ||
          style_->position == css::Position::kFixed || style_->position == css::Position::kSticky);
}

Box::RareData& Box::EnsureRare() {
  if (!rare_) rare_ = std::make_unique<RareData>();
  return *rare_;
}

void Box::SetGeneratedText(std::u16string text) {
  if (text == GeneratedText()) return;
  EnsureRare().text = std::move(text);
  InvalidateLayout();
}

void Box::SetSkippedText(uint32_t length) {
  if (length == SkippedText()) return;
  EnsureRare().skipped_text = length;
  InvalidateLayout();
}

std::unique_ptr<Box> Box::MakeStandIn(css::StylePtr style) const {
  auto box = std::make_unique<Box>(kind_, node_, std::move(style), mode_);
  box->parent_ = parent_;
  box->is_stand_in_ = true;
  return box;
}

bool Box::SetScrollbars(const Scrollbars& scrollbars) {
  if (scrollbars == GetScrollbars()) return false;
  EnsureRare().scrollbars = scrollbars;
  has_gutter_ = scrollbars != Scrollbars();
  InvalidateLayout();
  return true;
}

// The <svg> calls this during its own layout, so only this box has anything to forget.
void Box::SetSvgTransform(const AffineTransform& transform) {
  if (std::exchange(EnsureRare().svg_transform, transform) != transform) cache.DropFragments();
}

// The table calls this during its own layout, so only this box has anything to forget.
void Box::SetCollapsedBorders(const std::optional<Edges>& borders) {
  if (rare_ ? rare_->borders == borders : !borders) return;
  EnsureRare().borders = borders;
  cache.DropFragments();
  cache.content_sizes.reset();
  cache.sizes_at_height.reset();
}

void Box::InvalidateLayout() {
  for (Box* box = this; box; box = box->parent_) {
    LayoutCache& stale = box->cache;
    if (stale.fragments[0] || stale.content_sizes || stale.height_dependence || stale.inline_content ||
        stale.table_grid)
      stale = {};
  }
}

}  // namespace bulkhead::layout
