#pragma once

// SVG has no boxes. Its elements become a tree of shapes, each time that they are painted or measured.
// https://svgwg.org/svg2-draft/render.html

#include <optional>
#include <string>
#include <vector>

#include "renderer_process/layout/svg/svg_attributes.h"

namespace bulkhead::layout {

// References can multiply a few elements into billions, so one picture may take only so many through them.
inline constexpr int kMaxSvgReferencedElements = 100'000;
// Groups and references together. What lies deeper is left out.
inline constexpr int kMaxSvgDepth = 128;

// https://svgwg.org/svg2-draft/struct.html#ConditionalProcessing
bool PassesSvgConditions(const dom::Element& element);
// Whether its children are drawn where they stand.
bool IsSvgGroup(const dom::Element& element);

struct SvgTextRun {
  RectF Bounds() const;

  const dom::Element* element;
  css::StylePtr style;
  std::u16string text;
  PointF origin;  // The left end of the baseline.
  float width = 0;
};

struct SvgNode {
  // Where the stroke does not count. https://svgwg.org/svg2-draft/coords.html#BoundingBoxes
  RectF BoundingBox() const;

  dom::Element* element = nullptr;
  css::StylePtr style = nullptr;
  SizeF viewport = {};             // What percentages refer to.
  AffineTransform transform = {};  // From its own coordinates to its parent's.
  std::optional<RectF> clip = {};  // In its own.
  AffineTransform content = {};    // From its children's to its own.
  std::optional<Path> shape = {};
  std::vector<SvgTextRun> text = {};
  std::optional<RectF> image = {};           // Where an <image> goes. A size that is not given is negative.
  std::optional<RectF> foreign_object = {};  // Its box is painted as any other is.
  std::vector<SvgNode> children = {};
};

// Styles must be up to date.
class SvgSceneBuilder {
 public:
  // Counts as a level of depth while it lives, and refuses a reference that leads back to itself.
  class Visit {
   public:
    Visit(SvgSceneBuilder& builder, const dom::Element& element);
    ~Visit() { builder_.open_.pop_back(); }
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;

    explicit operator bool() const { return is_allowed_; }

   private:
    SvgSceneBuilder& builder_;
    bool is_allowed_;
  };

  // Even inside `display: none`, where gradients and symbols are often kept.
  static css::StylePtr StyleOf(dom::Element& element);

  // An element where it stands. Absent if it is not rendered.
  std::optional<SvgNode> Build(dom::Element& element, SizeF viewport) { return Build(element, nullptr, viewport); }
  // The children of an outermost <svg>.
  std::vector<SvgNode> BuildContent(dom::Element& svg, SizeF viewport) { return BuildChildren(svg, nullptr, viewport); }
  // Those of a clip path, a mask, a pattern or a marker.
  std::vector<SvgNode> BuildResource(dom::Element& resource, SizeF viewport) {
    return BuildChildren(resource, StyleOf(resource).Get(), viewport);
  }

 private:
  // With `inherited` the element is a copy, which has that parent style in place of its own parent's.
  std::optional<SvgNode> Build(dom::Element& element, const css::ComputedStyle* inherited, SizeF viewport,
                               const SvgAttributes* use = nullptr);
  std::vector<SvgNode> BuildChildren(dom::Element& parent, const css::ComputedStyle* inherited, SizeF viewport);
  void BuildViewport(SvgNode& node, const css::ComputedStyle* inherited, const SvgAttributes* use);

  std::vector<const dom::Element*> open_;
  int references_left_ = kMaxSvgReferencedElements;
};

// From the `transform` property, or else the attribute. `node` is needed only for `transform-box: fill-box`.
AffineTransform TransformOfSvg(const SvgNode& node);

}  // namespace bulkhead::layout
