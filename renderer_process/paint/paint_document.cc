#include "renderer_process/paint/paint_document.h"

#include <span>

#include "renderer_process/layout/box_model.h"
#include "renderer_process/layout/layout_engine.h"
#include "renderer_process/layout/placement.h"
#include "renderer_process/paint/fragment_painter.h"

namespace bulkhead::paint {
namespace {

// https://drafts.csswg.org/css-backgrounds-3/#special-backgrounds
const layout::Box* CanvasBoxOf(const layout::Box* root) {
  if (!root || HasBackground(root->Style())) return root;
  for (const layout::Box& child : layout::ChildrenOf(*root)) {
    if (child.Role() == layout::BoxRole::kBody) return &child;
  }
  return root;
}

Color OverWhite(Color color) {
  const auto blend = [&](uint8_t channel) {
    return static_cast<uint8_t>(255 - ((255 - channel) * color.a + 127) / 255);
  };
  return {blend(color.r), blend(color.g), blend(color.b), 255};
}

// Paints stacking contexts and the layers in them from back to front. https://drafts.csswg.org/css2/#painting-order
class LayerPainter {
 public:
  LayerPainter(Recorder& recorder, FragmentPainter& fragments) : recorder_(recorder), fragments_(fragments) {}

  void Paint(const layout::Box& layer) {
    const css::Position scheme = layer.Style().position;
    if (scheme == css::Position::kFixed || scheme == css::Position::kSticky) recorder_.NoteScrollDependence();
    const layout::LayerPosition position = layout::PositionOfLayer(layer);
    Group effects;
    effects.opacity = layer.Style().opacity;
    if (!layer.HasTransform()) {
      const ScopedGroup group(recorder_, std::move(effects));
      return PaintStack(layer, position);
    }
    // A transformed box contains all its descendants, so they share its clips and start from its corner.
    const PointF corner = ToPointF({position.origin.x.Round(), position.origin.y.Round()});
    effects.transform =
        AffineTransform::Translation(corner.x, corner.y) * layout::TransformOf(*layer.placement.fragment);
    WithClips(position.clips, [&] {
      const ScopedGroup group(recorder_, std::move(effects));
      PaintStack(layer, {});
    });
  }

 private:
  template <typename Painter>
  void WithClips(std::span<const layout::OverflowClip> clips, const Painter& paint) {
    if (clips.empty()) return paint();
    const ScopedGroup group(recorder_, ClipTo(clips.back()));
    WithClips(clips.first(clips.size() - 1), paint);
  }

  void PaintStack(const layout::Box& layer, const layout::LayerPosition& position) {
    const std::optional<layout::LayoutRect> clip = layout::ClipPropertyOf(layer);
    const ScopedGroup group(recorder_, clip ? ClipTo(RoundedRect{Snap(clip->Moved(position.origin))}) : Group());
    const layout::Fragment* fragment = layer.placement.fragment.Get();
    const bool shows = !fragment || recorder_.Touches(fragment->ink_overflow.Moved(position.origin).ToFloat());
    const std::vector<const layout::Box*> layers =
        layer.IsStackingContext() ? layout::LayersOf(layer) : std::vector<const layout::Box*>();

    if (shows && fragment) WithClips(position.clips, [&] { fragments_.PaintDecorations(*fragment, position.origin); });
    auto next = layers.begin();
    for (; next != layers.end() && layout::ZIndexOf(**next) < 0; ++next) Paint(**next);
    if (shows) {
      WithClips(position.clips, [&] {
        fragment ? fragments_.PaintContent(*fragment, position.origin)
                 : fragments_.PaintInlineLayer(layer, position.origin);
      });
    }
    for (; next != layers.end(); ++next) Paint(**next);
  }

  Recorder& recorder_;
  FragmentPainter& fragments_;
};

}  // namespace

PaintedDocument PaintDocument(dom::Document& document, float margin) {
  layout::LayoutEngine& engine = layout::LayoutEngine::From(document);
  const layout::Box& viewport = engine.UpdateLayout();
  const layout::Fragment& fragment = *viewport.placement.fragment;
  const layout::LayoutRect range = layout::ScrollRange(fragment);
  const RectF view = fragment.BorderBox().Moved(viewport.placement.scroll).ToFloat();
  const RectF canvas =
      layout::LayoutRect{range.x, 0, fragment.width + range.width, fragment.height + range.height}.ToFloat();

  PaintedDocument painted;
  painted.background = OverWhite({});
  painted.region = view.Inflated(margin).Intersection(canvas);
  painted.scrollable_size = canvas.GetSize();
  painted.scroll_offset = view.Origin();

  Recorder recorder(painted.region);
  const layout::Box* root = viewport.FirstChild();
  const layout::Box* canvas_box = CanvasBoxOf(root);
  if (root && root->placement.fragment) {
    const css::ComputedStyle& style = canvas_box->Style();
    painted.background = OverWhite(style.Resolve(style.background_color));
    PaintBackgroundImages(recorder, style, FragmentPainter::ShapeOf(*root->placement.fragment, root->placement.offset),
                          {{canvas}}, view);
  }
  FragmentPainter fragments(recorder, canvas_box, view);
  LayerPainter(recorder, fragments).Paint(viewport);

  painted.depends_on_scroll = recorder.DependsOnScroll();
  painted.content = std::make_shared<const DisplayList>(recorder.Finish());
  engine.DidPaint();
  return painted;
}

}  // namespace bulkhead::paint
