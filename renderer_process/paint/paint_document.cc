#include "renderer_process/paint/paint_document.h"

#include <cmath>

#include "base/trace_event.h"
#include "renderer_process/css/values/named_colors.h"
#include "renderer_process/layout/layout_engine.h"
#include "renderer_process/layout/placement.h"
#include "renderer_process/paint/compositing.h"
#include "renderer_process/paint/layer_painter.h"
#include "renderer_process/paint/scrollbar_painter.h"
#include "renderer_process/paint/select_menu_painter.h"

namespace bulkhead::paint {
namespace {

// https://drafts.csswg.org/css-backgrounds-3/#special-backgrounds
const layout::Box* CanvasBoxOf(const layout::Box* root) {
  if (!root || !root->placement.fragment) return nullptr;
  if (HasBackground(root->Style()) || root->HasContainment()) return root;
  for (const layout::Box& child : layout::ChildrenOf(*root)) {
    if (child.Role() == layout::BoxRole::kBody && !child.HasContainment()) return &child;
  }
  return root;
}

Color OverPaper(Color color, Color paper) {
  const int under = paper.a * (255 - color.a) / 255;
  const int alpha = color.a + under;
  if (alpha == 0) return {};
  const auto blend = [&](uint8_t top, uint8_t bottom) {
    return static_cast<uint8_t>((top * color.a + bottom * under + alpha / 2) / alpha);
  };
  return {blend(color.r, paper.r), blend(color.g, paper.g), blend(color.b, paper.b), static_cast<uint8_t>(alpha)};
}

// One document, laid out and about to be painted.
class DocumentPainter {
 public:
  explicit DocumentPainter(dom::Document& document)
      : document_(document),
        engine_(layout::LayoutEngine::From(document)),
        viewport_(engine_.UpdateLayout()),
        canvas_box_(CanvasBoxOf(viewport_.FirstChild())) {}

  RectF View() const { return viewport_.placement.fragment->BorderBox().Moved(viewport_.placement.scroll).ToFloat(); }
  RectF Canvas() const {
    const layout::Fragment& fragment = *viewport_.placement.fragment;
    const layout::LayoutRect range = layout::ScrollRange(fragment);
    return layout::LayoutRect{range.x, range.y, fragment.width + range.width, fragment.height + range.height}.ToFloat();
  }
  bool IsDark() const { return canvas_box_ && viewport_.FirstChild()->Style().is_dark; }
  Color Background() const {
    if (!canvas_box_) return {};
    const Color own = canvas_box_->Style().Resolve(canvas_box_->Style().background_color);
    // https://drafts.csswg.org/css-color-adjust-1/#color-scheme-effect
    return own.a == 0 && viewport_.FirstChild()->Style().is_dark ? *css::SystemColor("canvas", /*is_dark=*/true) : own;
  }

  // All but the background colour.
  void Paint(Recorder& recorder, const PaintOptions& options) {
    const trace::Scope traced("rendering", "paint");
    if (canvas_box_ && !options.omits_backgrounds) {
      const layout::Box& root = *viewport_.FirstChild();
      // The root's filter takes in the canvas too, as pages that invert all their colours expect.
      const ScopedGroup filter(recorder, {.filters = FiltersOf(root.Style().filter, root.Style())});
      if (!root.Style().filter.empty()) recorder.Fill(Canvas(), Background());
      PaintBackgroundImages(recorder, canvas_box_->Style(),
                            FragmentPainter::ShapeOf(*root.placement.fragment, root.placement.offset), {{Canvas()}},
                            View());
    }
    FragmentPainter fragments(
        recorder, options, canvas_box_, View(),
        options.shows_selection ? SelectionPainter(document_, options.hides_caret) : SelectionPainter());
    LayerPainter(recorder, fragments, options).Paint(viewport_);
    if (viewport_.HasGutter() && !options.omits_viewport_scrollbars) PaintViewportScrollbars(recorder, options);
    if (const auto menu = options.shows_selection ? layout::SelectMenu::OpenIn(document_) : std::nullopt)
      PaintSelectMenu(recorder, *menu);
    engine_.DidPaint();
  }

 private:
  void PaintViewportScrollbars(Recorder& recorder, const PaintOptions& options) const {
    Group fixed;
    if (options.may_scroll) {
      fixed.compositing = std::make_shared<const Compositing>(Compositing{.reason = CompositingReason::kFixedPosition,
                                                                          .id = reinterpret_cast<uintptr_t>(&viewport_),
                                                                          .name = "scroll bars",
                                                                          .is_fixed = true});
    }
    const ScopedGroup group(recorder, std::move(fixed));
    PaintScrollbars(recorder, viewport_, viewport_.placement.scroll);
  }

  dom::Document& document_;
  layout::LayoutEngine& engine_;
  const layout::Box& viewport_;
  const layout::Box* canvas_box_;
};

}  // namespace

PaintedDocument PaintDocument(dom::Document& document, const PaintOptions& options) {
  DocumentPainter painter(document);
  RectF region = painter.View().Inflated(options.margin);
  if (options.may_scroll) {
    // A region that holds still through a little scrolling gives the same items, and so keeps its tiles.
    constexpr float kStep = 1024;
    region = RectF::FromEdges(region.x, std::floor(region.y / kStep) * kStep, region.Right(),
                              std::ceil(region.Bottom() / kStep) * kStep);
  }
  region = region.Intersection(painter.Canvas());
  Recorder recorder(region);
  painter.Paint(recorder, options);
  // https://drafts.csswg.org/css-color-adjust-1/#color-scheme-effect
  const Color paper = options.paper.value_or(Color::FromRgb(painter.IsDark() ? 0x121212 : 0xffffff));
  return {.background = options.transparent ? painter.Background() : OverPaper(painter.Background(), paper),
          .content = std::make_shared<const DisplayList>(recorder.Finish()),
          .region = region,
          .canvas = painter.Canvas(),
          .scroll_offset = painter.View().Origin()};
}

void PaintChildDocument(Recorder& recorder, dom::Document& document, const RectF& rect, const PaintOptions& options) {
  DocumentPainter painter(document);
  const PointF shift = rect.Origin() - painter.View().Origin();
  const ScopedGroup place(recorder, {.transform = AffineTransform::Translation(shift.x, shift.y), .clip = rect});
  recorder.Fill(painter.View(), painter.Background());
  painter.Paint(recorder, {.omits_backgrounds = options.omits_backgrounds,
                           .shows_selection = options.shows_selection,
                           .hides_caret = options.hides_caret,
                           .add_curves = options.add_curves});
}

}  // namespace bulkhead::paint
