#pragma once

#include <optional>
#include <span>

#include "renderer_process/layout/svg/svg_scene.h"
#include "renderer_process/paint/recorder.h"

namespace bulkhead::paint {

// What an outermost <svg> shows in its content box.
void PaintSvgRoot(Recorder& recorder, dom::Element& svg, const RectF& content_box);

// The element of kind `tag` that a url() in the style of `from` names. Null if there is none, or no `from`.
dom::Element* FindEffectElement(const dom::Element* from, const Atom& url, const Atom& tag);
// Only a plain chain of blurs, shadows and colour matrices can be drawn. Any other <filter> gives nothing.
Filters FiltersOfElement(const dom::Element& filter);

// Records one picture's shapes, with the gradients, patterns, markers, clips, masks and filters that they refer to.
// https://svgwg.org/svg2-draft/render.html
class SvgPainter {
 public:
  explicit SvgPainter(const AffineTransform& to_screen) : to_screen_(to_screen) {}

  layout::SvgSceneBuilder& Scene() { return scene_; }
  void Paint(Recorder& recorder, std::span<const layout::SvgNode> nodes);
  // `user_space` leads from the clipped thing's coordinates, in which its box is given, to those of `region`.
  Group ClipToElement(dom::Element& clip, const AffineTransform& user_space, const RectF& bounding_box, SizeF viewport,
                      const RectF& region);

 private:
  // A colour, or a shader of which the colour gives the alpha.
  struct Ink {
    Color color = {};
    Shared<Shader> shader = {};
  };

  // svg_painter.cc
  void PaintNode(Recorder& recorder, const layout::SvgNode& node);
  void PaintShape(Recorder& recorder, const layout::SvgNode& node, const css::ComputedStyle& style, const Path& path);
  void PaintStroke(Recorder& recorder, const layout::SvgNode& node, const css::ComputedStyle& style, const Path& path);
  void PaintText(Recorder& recorder, const layout::SvgNode& node, const layout::SvgTextRun& run);
  void PaintMarkers(Recorder& recorder, const layout::SvgNode& node);
  void PaintMarker(Recorder& recorder, const layout::SvgNode& node, const Atom& address, PointF at, float angle,
                   bool is_start);

  // svg_paint_servers.cc
  Ink InkOf(const layout::SvgNode& node, const css::ComputedStyle& style, const css::SvgPaint& paint, float opacity);
  std::optional<Shader> PatternOf(dom::Element& pattern, const layout::SvgNode& node);

  // svg_effects.cc
  Group EffectsOf(const layout::SvgNode& node, const RectF& region);
  Group ClipOf(const layout::SvgNode& node, const RectF& region);
  void RecordSilhouette(Recorder& recorder, std::span<const layout::SvgNode> nodes);

  layout::SvgSceneBuilder scene_;
  AffineTransform to_screen_;
};

// From the unit square to the box, for what is given in `objectBoundingBox` units.
inline AffineTransform FromUnitSquareTo(const RectF& box) { return {box.width, 0, 0, box.height, box.x, box.y}; }

}  // namespace bulkhead::paint
