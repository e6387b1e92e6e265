#pragma once

#include <array>
#include <optional>

#include "renderer_process/layout/box_sizer.h"
#include "renderer_process/layout/fragment.h"

namespace bulkhead::layout {

// A fragment while it can still be changed, and the steps that all layout algorithms share.
class FragmentBuilder {
 public:
  // Starts with the box's margins, borders and padding resolved.
  FragmentBuilder(Box& box, const ConstraintSpace& space);
  // Starts from a finished fragment, to give it another height.
  FragmentBuilder(const Fragment& original, const ConstraintSpace& space);

  Fragment* operator->() const { return &*fragment_; }
  Fragment& operator*() const { return *fragment_; }
  Box& GetBox() const { return *fragment_->box; }
  BoxEdges GetEdges() const { return {fragment_->margin, fragment_->border, fragment_->padding}; }
  BoxSizer Sizer() const { return {GetBox(), fragment_->space, GetEdges()}; }

  // Sets the width by the box's own properties, and works out the height if that does not depend on content.
  void ResolveSize();
  const std::optional<LayoutUnit>& KnownHeight() const { return known_height_; }
  // Sets the height, given how tall the content makes the border box.
  void ResolveHeight(LayoutUnit content_height);
  // What a child in the content box may use and refer to.
  ConstraintSpace ChildSpace() const;

  // `offset` is the child's place in the flow. Its relative position is added here.
  void AddChild(FragmentPtr child, Offset offset);
  // The anchors say where in `area` the static position is.
  void AddOutOfFlow(Box& box, const LayoutRect& area, std::array<StaticAnchor, 2> anchors);
  // Moves everything that has been added.
  void ShiftContent(LayoutUnit down);

  // Lays out the positioned boxes that this one contains, and measures its overflow with `content_bounds`.
  FragmentPtr Finish(const std::optional<LayoutRect>& content_bounds = {});

 private:
  void LayOutContainedBoxes();

  RefPtr<Fragment> fragment_;
  std::optional<LayoutUnit> known_height_;
};

}  // namespace bulkhead::layout
