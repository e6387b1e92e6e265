#include "renderer_process/page/frame_rendering.h"

#include "base/trace_event.h"
#include "renderer_process/animation/animation_engine.h"
#include "renderer_process/layout/geometry.h"
#include "renderer_process/layout/layout_engine.h"
#include "renderer_process/page/active_document.h"
#include "renderer_process/page/frame.h"
#include "renderer_process/page/frame_tree.h"
#include "renderer_process/page/printing.h"
#include "renderer_process/web/observers/layout_observers.h"
#include "renderer_process/web/screen.h"
#include "renderer_process/web/window.h"

namespace bulkhead::page {

namespace {

// How far beyond the viewport a display's picture reaches, so that the compositor can scroll with no help.
constexpr int kScrollMargin = 4000;

std::optional<Color> PaperOf(const proto::Inspection& inspection) {
  if (!inspection.has_default_background()) return std::nullopt;
  const uint32_t rgba = inspection.default_background();
  Color color = Color::FromRgb(rgba >> 8);
  color.a = static_cast<uint8_t>(rgba);
  return color;
}

void AddAnimationCurves(const layout::Box& box, paint::Compositing& compositing) {
  if (box.GetNode()) animation::AnimationEngine::From(box.GetNode()->NodeDocument()).AddCurves(box, compositing);
}

}  // namespace

FrameRendering::FrameRendering(ActiveDocument& document)
    : document_(document),
      frame_clock_([this](TimeTicks frame_time) { UpdateTheRendering(frame_time); }),
      scrolled_(Surface().scrolled) {}

void FrameRendering::SetState(const proto::FrameState& state) {
  animation::AnimationEngine::From(document_.Document());
  css::StyleEngine::From(document_.Document()).SetDeviceScale(state.device_scale_factor());
  // https://html.spec.whatwg.org/#the-page, on the `scrolling` attribute.
  const dom::Element* owner = document_.GetFrame().Context().Owner();
  const bool is_still = owner && EqualsIgnoringAsciiCase(owner->AttributeValue(Atom::FromUtf8("scrolling")), "no");
  // A phone's lie over the page, and show only while it moves.
  css::StyleEngine::From(document_.Document())
      .SetShowsScrollbars(!state.hides_scrollbars() && !is_still && !state.screen().is_mobile());
  shows_layer_borders_ = state.shows_layer_borders();
  is_hidden_ = state.attention() == proto::HIDDEN;
}

void FrameRendering::ScheduleFrame() {
  if (!is_hidden_) frame_clock_.RequestFrame();
}

compositor::SurfaceState FrameRendering::Surface() const {
  return document_.Services().compositor.StateOf(document_.GetFrame().Id());
}

FrameRendering& FrameRendering::LocalRoot() {
  ActiveDocument* parent = document_.GetFrame().ParentDocument();
  return parent ? parent->Rendering().LocalRoot() : *this;
}

// Unless it is on a display, a frame needs no layout and no paint. It does need style, which starts animations.
// https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering
void FrameRendering::UpdateTheRendering(TimeTicks frame_time, bool is_for_screenshot) {
  if (document_.IsDetached() || document_.Document().IsRenderBlocked()) return;
  const trace::Scope traced("rendering", "update the rendering");
  animation::AnimationEngine& animations = animation::AnimationEngine::From(document_.Document());
  if (!document_.GetFrame().Context().Parent()) document_.Document().FlushAutofocusCandidates();
  AdoptCompositorScroll();
  layout::RunScrollSteps(document_.Document());
  web::ReportMediaChanges(document_.Window());
  animations.UpdateAndSendEvents(frame_time);
  document_.Window().RunAnimationFrameCallbacks(frame_time);
  document_.Document().FixUpFocus();
  web::UpdateLayoutObservers(document_.Window(), frame_time);
  if (document_.IsDetached()) return;
  FrameRendering& root = LocalRoot();
  const bool is_shown = root.Surface().is_shown;
  const auto finish = [&] { animations.FinishFrame(is_shown); };
  is_for_screenshot ? document_.Fetches().WhenImagesHaveLoaded(finish, [] {}) : finish();
  document_.ForWindow().ReportScroll();
  document_.Children().UpdateSizes();
  if (is_shown) &root == this ? CommitForDisplay() : root.ScheduleFrame();
}

void FrameRendering::AdoptCompositorScroll() {
  const PointF total = Surface().scrolled;
  const PointF by = total - std::exchange(scrolled_, total);
  if (by != PointF{}) layout::ScrollViewportBy(document_.Document(), {.left = by.x, .top = by.y});
}

void FrameRendering::CommitForDisplay() { document_.Services().compositor.Submit(Paint(VisibleRect(), true)); }

void FrameRendering::ProduceFrame(const proto::FrameCommand::ProduceFrame& order,
                                  std::function<void(std::string)> on_done) {
  PrepareToPaint([this, order, on_done = std::move(on_done)] {
    document_.Children().UpdateSizes();
    Rect area = {order.x(), order.y(), order.width(), order.height()};
    if (area.IsEmpty()) area = order.whole_page() ? WholePage() : VisibleRect();
    // A screenshot cannot scroll, and is quicker without the layers for that, unless it is to show them.
    compositor::Commit commit = Paint(area, order.dumps_layers() || shows_layer_borders_);
    if (order.dumps_layers()) return on_done(compositor::DumpLayers(commit));
    commit.frame_token = order.frame_token();
    commit.scale *= order.zoom();
    // A phone fits the viewport to its screen.
    if (order.width() == 0 && !order.whole_page()) commit.scale *= document_.Window().GetScreen().Facts().page_scale;
    document_.Services().compositor.Submit(std::move(commit));
    if (Surface().is_shown) ScheduleFrame();
    on_done("");
  });
}

// https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#printing-steps
void FrameRendering::Print(const proto::PrintSettings& settings,
                           std::function<void(std::expected<std::string, std::string>)> on_done) {
  document_.Window().FireEvent("beforeprint"_name);
  if (document_.IsDetached()) return;
  // A first layout for paper starts the fetches of the images and fonts that only print styles use.
  {
    const PrintLayout trial(document_.Document(), settings);
  }
  PrepareToPaint([this, settings, on_done = std::move(on_done)] {
    std::expected<std::string, std::string> pdf = PrintLayout(document_.Document(), settings).ToPdf();
    on_done(std::move(pdf));
    document_.Window().FireEvent("afterprint"_name);
  });
}

void FrameRendering::PrepareToPaint(Task then) {
  if (document_.HasBeenStopped()) return then();
  UpdateTheRendering(scheduler::EventLoop::Current().Now(), true);
  if (document_.IsDetached()) return;
  std::vector<uint32_t> children;
  for (const web::BrowsingContext* child : document_.GetFrame().Context().Children()) children.push_back(child->Id());
  if (!children.empty()) {
    // Each child holds this until it is ready, or has gone.
    auto waiting = std::shared_ptr<Task>(new Task(weak_factory_.Guard(std::move(then))), [](Task* task) {
      MessageLoop::Current().Runner().Post(std::move(*std::unique_ptr<Task>(task)));
    });
    for (const uint32_t id : children) {
      const Frame* child = document_.GetFrame().Tree().Find(id);
      if (child && child->Document()) child->Document()->Rendering().PrepareToPaint([waiting] {});
    }
    then = [waiting] {};
  }
  // Only style knows which background images are used, and it may not have run yet.
  document_.Fetches().WhenImagesHaveLoaded([this] { layout::LayoutEngine::From(document_.Document()).UpdateLayout(); },
                                           std::move(then));
}

Rect FrameRendering::VisibleRect() const {
  dom::Document& document = document_.Document();
  return Rect::At({static_cast<int>(layout::ScrollX(document)), static_cast<int>(layout::ScrollY(document))},
                  document_.Viewport());
}

Rect FrameRendering::WholePage() const {
  dom::Element* scroller = layout::ScrollingElement(document_.Document());
  const Rect content = scroller ? Rect{0, 0, layout::ScrollWidth(*scroller), layout::ScrollHeight(*scroller)} : Rect{};
  return content.Union(Rect::At({}, document_.Viewport()));
}

compositor::Commit FrameRendering::Paint(const Rect& area, bool may_scroll) const {
  const Rect visible = VisibleRect();
  const int margin = std::max({may_scroll ? kScrollMargin : 0, visible.x - area.x, visible.y - area.y,
                               area.Right() - visible.Right(), area.Bottom() - visible.Bottom()});
  const paint::PaintOptions options{.margin = static_cast<float>(margin),
                                    .transparent = document_.GetFrame().Context().Parent() != nullptr,
                                    .may_scroll = may_scroll,
                                    .omits_viewport_scrollbars = visible.Union(area) != visible,
                                    .shows_selection = true,
                                    .hides_caret = document_.ForWindow().Attention() != proto::FOCUSED,
                                    .paper = PaperOf(document_.Inspection()),
                                    .add_curves = AddAnimationCurves};
  return {.surface_id = document_.GetFrame().Id(),
          .viewport = area,
          .document = paint::PaintDocument(document_.Document(), options),
          .scale = css::StyleEngine::From(document_.Document()).DeviceScale(),
          .shows_borders = shows_layer_borders_,
          .scrolled = scrolled_};
}

}  // namespace bulkhead::page
