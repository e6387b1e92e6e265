#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "renderer_process/css/computed_style.h"
#include "renderer_process/dom/node.h"
#include "renderer_process/layout/fragment.h"
#include "renderer_process/platform/affine_transform.h"

namespace bulkhead::dom {
enum class QuirksMode : uint8_t;
}

namespace bulkhead::layout {

struct InlineContent;
struct TableGrid;

// Which algorithm lays a box out. The last four live on their container's lines and have no fragment of their own.
enum class BoxKind : uint8_t {
  kBlock,  // Any block container: also inline blocks, list items, cells and captions.
  kFlex,
  kGrid,
  kReplaced,
  kTable,
  kTableSection,
  kTableRow,
  kTableColumn,
  kInline,
  kText,
  kLineBreak,
  kWordBreak,
};

// What sets a box apart from a plain one of its kind.
enum class BoxRole : uint8_t {
  kNone,
  kViewport,
  kRoot,
  kBody,
  kFieldset,
  kLegend,
  kForeignObject,
  kAltText,
  // Form controls that hold text.
  kButton,
  kTextField,
  kTextArea,
  kDropDown,
  kListBox,
  // Replaced boxes that paint draws by hand.
  kCheckbox,
  kRadio,
  kSlider,
  kColorWell,
  kProgress,
  kBullet,
  kBrokenImage,
};

// https://drafts.csswg.org/css-images-3/#natural-dimensions
struct ReplacedContent {
  std::shared_ptr<const image::Image> image = {};
  std::optional<float> width = {};
  std::optional<float> height = {};
  float ratio = 0;  // Width over height, or 0 for none.
};

// The scroll bars that a box has for now, and the room that is kept for them inside its border.
struct Scrollbars {
  bool operator==(const Scrollbars&) const = default;

  bool horizontal = false;
  bool vertical = false;
  Edges gutter = {};
};

// A box's min-content and max-content widths when its height is this.
struct SizesAtHeight {
  LayoutUnit height;
  MinMax sizes;
};

// What layout remembers of a box until something in it changes.
struct LayoutCache {
  void DropSpareFragments() {
    new_fragments = 0;
    spare_fragments.reset();
  }
  void DropFragments() {
    fragments = {};
    DropSpareFragments();
  }

  // Tables and flex containers lay a child out twice: to measure it, and at its final size. The newer comes first.
  std::array<FragmentPtr, 2> fragments;
  std::optional<MinMax> content_sizes;
  std::optional<uint8_t> height_dependence;  // See intrinsic_sizes.cc.
  // Nested containers try more than two sizes, and would take exponential time if they forgot any. So those beyond two
  // that one layout makes are kept until it is over.
  uint8_t new_fragments = 0;
  std::unique_ptr<std::vector<FragmentPtr>> spare_fragments;
  std::unique_ptr<SizesAtHeight> sizes_at_height;
  std::shared_ptr<const InlineContent> inline_content;
  std::shared_ptr<const TableGrid> table_grid;
};

// Where the last layout put a box, so that geometry and painting can start from any box. See placement.h.
struct Placement {
  Box* container = nullptr;  // The box whose fragment holds this one's fragment, or its line items.
  FragmentPtr fragment;
  Offset offset;
  Offset scroll;  // How far its own content is scrolled.
  // For a box that lives on lines: its items are among those of the container in this range.
  uint32_t first_item = 0;
  uint32_t end_item = 0;
};

// A node of the box tree. https://drafts.csswg.org/css-display-3/#box-tree
// Blocks and inline content may be siblings, at any depth: lines simply end at a block. That stands in for the
// standard's anonymous block boxes. A box owns its children.
class Box : public dom::NodeBox {
 public:
  // `node` is null for an anonymous box and for generated content. A pseudo-element's is its originating element.
  Box(BoxKind kind, dom::Node* node, css::StylePtr style, dom::QuirksMode mode,
      css::PseudoElement pseudo = css::PseudoElement::kNone);
  Box(const Box&) = delete;
  Box& operator=(const Box&) = delete;
  ~Box();

  static Box* Of(const dom::Node& node) { return static_cast<Box*>(node.Box()); }

  BoxKind Kind() const { return kind_; }
  BoxRole Role() const { return role_; }
  void SetRole(BoxRole role);
  dom::Node* GetNode() const { return node_; }
  dom::Element* GetElement() const;
  css::PseudoElement Pseudo() const { return pseudo_; }
  // Whether a node points at this box. All others are made anew with their parent's list of children.
  bool IsPrincipal() const { return node_ && pseudo_ == css::PseudoElement::kNone; }
  dom::QuirksMode Mode() const { return mode_; }
  bool InQuirksMode() const;

  const css::ComputedStyle& Style() const { return *style_; }
  void SetStyle(css::StylePtr style);

  Box* Parent() const { return parent_; }
  Box* FirstChild() const { return first_child_; }
  Box* LastChild() const { return last_child_; }
  Box* NextSibling() const { return next_sibling_; }
  Box* PreviousSibling() const { return previous_sibling_; }
  // The next box in tree order inside `root`.
  Box* Next(const Box* root) const { return first_child_ ? first_child_ : NextSkippingChildren(root); }
  Box* NextSkippingChildren(const Box* root) const;
  Box& Append(std::unique_ptr<Box> child);
  // Puts an inline-level or floating box before this one.
  Box& InsertBefore(std::unique_ptr<Box> sibling);
  // Takes the box out of its parent.
  std::unique_ptr<Box> Detach();

  bool LivesOnLines() const { return kind_ >= BoxKind::kInline; }
  bool IsInlineLevel() const { return inline_level_; }
  bool IsFloating() const { return floating_; }
  bool IsOutOfFlow() const { return out_of_flow_; }
  bool IsOutsideMarker() const { return pseudo_ == css::PseudoElement::kMarker && kind_ == BoxKind::kBlock; }
  bool IsTableCell() const { return kind_ == BoxKind::kBlock && style_->display == css::Display::kTableCell; }
  bool IsTableCaption() const { return kind_ == BoxKind::kBlock && style_->display == css::Display::kTableCaption; }
  bool IsFlexOrGrid() const { return kind_ == BoxKind::kFlex || kind_ == BoxKind::kGrid; }
  // Or a grid item, which is alike in all but its layout.
  bool IsFlexItem() const { return parent_ && parent_->IsFlexOrGrid() && !out_of_flow_; }
  bool HasColumns() const { return kind_ == BoxKind::kBlock && style_->HasColumns() && !IsControl(); }
  bool SpansColumns() const {
    return style_->column_span == css::ColumnSpan::kAll && !floating_ && parent_->HasColumns();
  }
  // Whether it has any kind that matters to layout.
  bool HasContainment() const { return has_containment_; }
  // A modal dialog, a popover, or the backdrop of one. Only the viewport contains, clips or stacks it.
  bool IsInTopLayer() const { return in_top_layer_; }
  void MoveToTopLayer() { in_top_layer_ = true; }
  bool IsControl() const { return role_ >= BoxRole::kButton && role_ <= BoxRole::kListBox; }
  bool IsField() const { return IsControl() && role_ != BoxRole::kButton; }
  // A replaced box that `normal` alignment does not stretch. Widgets are stretched like any other control.
  bool KeepsNaturalSize() const { return kind_ == BoxKind::kReplaced && !IsDrawnWidget(); }
  bool IsDrawnWidget() const { return role_ >= BoxRole::kCheckbox && role_ <= BoxRole::kProgress; }
  bool IsViewport() const { return role_ == BoxRole::kViewport; }
  bool IsRtl() const { return is_rtl_; }
  css::WritingMode GetWritingMode() const { return writing_mode_; }
  // The root and the viewport use those of the body. https://drafts.csswg.org/css-writing-modes-4/#principal-flow
  void AdoptWritingMode(const css::ComputedStyle& principal);
  // Whether its content is laid out in other axes than those of `mode`. That of a replaced box never is.
  bool IsTurnedFrom(css::WritingMode mode) const { return writing_mode_ != mode && kind_ != BoxKind::kReplaced; }
  bool IsOrthogonalTo(css::WritingMode mode) const {
    return IsTurnedFrom(mode) && css::AreOrthogonal(writing_mode_, mode);
  }
  // Whether its block or inline axis starts at this side of the screen.
  bool StartsAt(css::Side side) const;
  // Along an axis of its own writing mode.
  AxisStyle StyleAlong(Axis axis) const { return {*style_, writing_mode_, axis}; }
  // `float` and `clear`, with the start and the end made left or right.
  bool FloatsLeft() const;
  css::Clear UsedClear() const;
  bool HasInlineChildren() const { return has_inline_children_; }
  // Whether it is sized or placed by the block size of a container with that writing mode.
  bool UsesContainerHeight(css::WritingMode mode) const {
    return (css::IsVertical(mode) ? has_percent_width_ : has_percent_height_) || IsOrthogonalTo(mode);
  }
  bool HasTransform() const { return has_transform_; }
  // Whether it has any margin, border or padding.
  bool HasEdges() const { return has_edges_; }
  // Whether it has a shadow or an outline.
  bool HasInkOutset() const { return has_ink_outset_; }

  // Floats and margins inside such a box do not meet those outside. https://drafts.csswg.org/css-display-3/#bfc
  bool IsFormattingRoot() const;
  bool ClipsOverflow() const { return IsField() || (has_overflow_ && !GivesOverflowToViewport()); }
  bool GivesOverflowToViewport() const;
  bool IsScrollContainer() const { return ClipsOverflow() && (IsField() || style_->IsScrollContainer()); }
  // For a box that clips: `rect`, with the extent of `clip` along each axis that it clips.
  LayoutRect ApplyClip(LayoutRect rect, const LayoutRect& clip) const;
  // https://drafts.csswg.org/css-position-3/#def-cb
  bool CanContain(const Box& out_of_flow) const;

  // A layer is painted apart from the flow, in z order. https://drafts.csswg.org/css2/#painting-order
  bool IsLayer() const { return is_layer_; }
  bool IsStackingContext() const;
  // Once set, this stays set.
  bool MayContainLayers() const { return may_contain_layers_; }

  // The text of generated content. Any other text box shows its node's data.
  std::u16string_view GeneratedText() const { return rare_ ? std::u16string_view(rare_->text) : u""; }
  void SetGeneratedText(std::u16string text);
  // How much of the start of its text has gone to a ::first-letter.
  uint32_t SkippedText() const { return rare_ ? rare_->skipped_text : 0; }
  void SetSkippedText(uint32_t length);
  // The same text in another style, for a ::first-line. It has this box's parent, but is not among its children.
  std::unique_ptr<Box> MakeStandIn(css::StylePtr style) const;
  bool IsStandIn() const { return is_stand_in_; }
  const ReplacedContent& Replaced() const { return rare_->replaced; }
  void SetReplaced(ReplacedContent content) { EnsureRare().replaced = std::move(content); }
  // In a table with collapsed borders, these take the place of the table's and its cells' own.
  const Edges* CollapsedBorders() const { return rare_ && rare_->borders ? &*rare_->borders : nullptr; }
  void SetCollapsedBorders(const std::optional<Edges>& borders);
  bool HasGutter() const { return has_gutter_; }
  Scrollbars GetScrollbars() const { return has_gutter_ ? rare_->scrollbars : Scrollbars(); }
  // Returns whether they differ, in which case the box needs layout.
  bool SetScrollbars(const Scrollbars& scrollbars);
  // For a <foreignObject>: from its border box to the content box of its <svg>.
  const AffineTransform& SvgTransform() const { return rare_->svg_transform; }
  void SetSvgTransform(const AffineTransform& transform);

  // Forgets the layout of this box and of all that hold it.
  void InvalidateLayout();

  LayoutCache cache;
  Placement placement;

  // The tree builder's notes.
  bool children_are_stale = true;
  bool has_stale_descendant = false;
  bool reads_attributes = false;

 private:
  struct RareData {
    std::u16string text;
    ReplacedContent replaced;
    std::optional<Edges> borders;
    Scrollbars scrollbars;
    AffineTransform svg_transform;
    uint32_t skipped_text = 0;
  };

  RareData& EnsureRare();
  void AnnounceLayers();

  dom::Node* node_;
  css::StylePtr style_;
  Box* parent_ = nullptr;
  Box* first_child_ = nullptr;
  Box* last_child_ = nullptr;
  Box* previous_sibling_ = nullptr;
  Box* next_sibling_ = nullptr;
  std::unique_ptr<RareData> rare_;
  BoxKind kind_;
  BoxRole role_ = BoxRole::kNone;
  css::PseudoElement pseudo_;
  dom::QuirksMode mode_;
  css::WritingMode writing_mode_ = css::WritingMode::kHorizontalTb;
  bool is_rtl_ : 1 = false;
  bool has_inline_children_ : 1 = false;
  bool may_contain_layers_ : 1 = false;
  // What layout asks of the style most often.
  bool inline_level_ : 1 = true;
  bool floating_ : 1 = false;
  bool out_of_flow_ : 1 = false;
  bool is_layer_ : 1 = false;
  bool has_overflow_ : 1 = false;
  bool has_transform_ : 1 = false;
  bool has_percent_width_ : 1 = false;
  bool has_percent_height_ : 1 = false;
  bool has_edges_ : 1 = false;
  bool has_ink_outset_ : 1 = false;
  bool has_containment_ : 1 = false;
  bool contains_positioned_ : 1 = false;
  bool contains_paint_ : 1 = false;
  bool in_top_layer_ : 1 = false;
  bool has_gutter_ : 1 = false;
  bool is_stand_in_ : 1 = false;
};

// For `for (Box& child : ChildrenOf(box))`. The loop must not change the list.
class ChildrenOf {
 public:
  explicit ChildrenOf(const Box& parent) : at_(parent.FirstChild()) {}

  ChildrenOf begin() const { return *this; }
  std::nullptr_t end() const { return nullptr; }
  Box& operator*() const { return *at_; }
  void operator++() { at_ = at_->NextSibling(); }
  bool operator==(std::nullptr_t) const { return at_ == nullptr; }

 private:
  Box* at_;
};

}  // namespace bulkhead::layout
