#include "renderer_process/layout/geometry.h"

#include "renderer_process/css/skipped_content.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/flat_tree.h"
#include "renderer_process/dom/shadow_root.h"
#include "renderer_process/layout/box_model.h"
#include "renderer_process/layout/hit_test.h"
#include "renderer_process/layout/layout_engine.h"
#include "renderer_process/layout/placement.h"
#include "renderer_process/layout/sticky_position.h"
#include "renderer_process/layout/svg/svg_geometry.h"

namespace bulkhead::layout {
namespace {

Box& ViewportOf(dom::Document& document) { return LayoutEngine::From(document).UpdateLayout(); }

// The box whose padding box and scroll position an element's client and scroll members report. For one element of
// each document that is the viewport.
Box* ScrollingBoxOf(dom::Element& element) {
  Box* box = PlacedBoxOf(element);
  if (!box) return nullptr;
  if (&element == ScrollingElement(element.NodeDocument())) return Box::Of(element.NodeDocument());
  return box->LivesOnLines() ? nullptr : box;
}

const Fragment* ScrollingFragmentOf(dom::Element& element) {
  const Box* box = ScrollingBoxOf(element);
  return box ? box->placement.fragment.Get() : nullptr;
}

DomRect& ToClientRect(const Box& box, const LayoutRect& in_container) {
  const Offset scroll = Box::Of(box.GetNode()->NodeDocument())->placement.scroll;
  const LayoutRect rect = MapToDocument(box, in_container).Moved(Offset() - scroll);
  return *Make<DomRect>(rect.x.ToDouble(), rect.y.ToDouble(), rect.width.ToDouble(), rect.height.ToDouble());
}

// Null unless the element is drawn inside an <svg>.
DomRect* ClientRectOfSvg(dom::Element& element) {
  const std::optional<SvgGeometry> geometry = MeasureSvg(element);
  if (!geometry) return nullptr;
  const RectF rect = (geometry->to_client * geometry->transform).Map(geometry->bounding_box);
  return Make<DomRect>(rect.x, rect.y, rect.width, rect.height);
}

// Where the first border box is in the document, as if nothing were scrolled or transformed.
Offset UnscrolledPosition(const Box& box) {
  const std::vector<LayoutRect> rects = RectsInContainer(box);
  Offset position = rects.empty() ? Offset() : rects.front().Origin();
  if (!box.LivesOnLines() && box.Style().position == css::Position::kFixed) position = box.placement.offset;
  for (const Box* at = box.placement.container; at; at = at->placement.container)
    position += at->placement.offset + StickyOffset(*at);
  return position;
}

Offset OffsetFromParent(dom::Element& element) {
  const Box* box = PlacedBoxOf(element);
  if (!box || box->Role() == BoxRole::kBody) return {};
  const dom::Element* parent = OffsetParent(element);
  const Box* origin = parent ? Box::Of(*parent) : nullptr;
  if (!origin || (origin->Role() == BoxRole::kBody && !origin->Style().IsPositioned())) return UnscrolledPosition(*box);
  const Edges border = origin->placement.fragment ? origin->placement.fragment->border : Edges{};
  return UnscrolledPosition(*box) - UnscrolledPosition(*origin) - Offset{border.left, border.top};
}

LayoutRect OffsetRect(dom::Element& element) {
  const Box* box = PlacedBoxOf(element);
  if (!box) return {};
  return box->LivesOnLines() ? BoundsOf(RectsInContainer(*box)) : box->placement.fragment->BorderBox();
}

void ScrollBox(Box* box, const ScrollToOptions& options, bool relative) {
  if (!box) return;
  const Offset from = box->placement.scroll;
  const auto target = [&](std::optional<double> value, LayoutUnit current) {
    if (!value) return current;
    return LayoutUnit::From(std::isfinite(*value) ? *value : 0) + (relative ? current : 0);
  };
  LayoutEngine::From(box->GetNode()->NodeDocument())
      .Scroll(*box, {target(options.left, from.x), target(options.top, from.y)});
}

// https://drafts.csswg.org/css-scroll-snap-1/#scroll-padding
LayoutRect ViewingRegion(const Box& scroller) {
  const LayoutRect port = scroller.placement.fragment->PaddingBox();
  const auto& [top, right, bottom, left] =
      (scroller.IsViewport() ? *scroller.FirstChild() : scroller).Style().scroll_padding;
  return port.Inset(
      {Resolve(top, port.height), Resolve(right, port.width), Resolve(bottom, port.height), Resolve(left, port.width)});
}

// How far to scroll along one axis. https://drafts.csswg.org/cssom-view/#determine-the-scroll-into-view-position
LayoutUnit ScrollDistance(MinMax target, MinMax view, ScrollLogicalPosition position) {
  const LayoutUnit to_start = target.min - view.min;
  const LayoutUnit to_end = target.max - view.max;
  switch (position) {
    case ScrollLogicalPosition::kStart: return to_start;
    case ScrollLogicalPosition::kEnd: return to_end;
    case ScrollLogicalPosition::kCenter: return (to_start + to_end) / 2;
    case ScrollLogicalPosition::kNearest: break;
  }
  return MinMax{std::min(to_start, to_end), std::max(to_start, to_end)}.Clamp(0);
}

bool IsFixedToViewport(const Box& box) {
  return box.Style().position == css::Position::kFixed && box.placement.container->IsViewport();
}

// `target` is in the content of `first`.
void ScrollTargetIntoView(Box& first, LayoutRect target, const ScrollIntoViewOptions& options) {
  for (Box* container = &first;; container = container->placement.container) {
    const Offset scroll = container->placement.scroll;
    if (container->IsViewport() || (container->IsScrollContainer() && container->GetNode())) {
      const LayoutRect view = ViewingRegion(*container).Moved(scroll);
      const Offset distance{ScrollDistance({target.x, target.Right()}, {view.x, view.Right()}, options.inline_position),
                            ScrollDistance({target.y, target.Bottom()}, {view.y, view.Bottom()}, options.block)};
      LayoutEngine::From(container->GetNode()->NodeDocument()).Scroll(*container, scroll + distance);
    }
    if (!container->placement.container || IsFixedToViewport(*container)) return;
    target = target.Moved(ContentShift(*container) + OffsetInContainer(*container));
  }
}

}  // namespace

// A document that no frame shows has no layout at all.
Box* PlacedBoxOf(dom::Element& element) {
  if (!element.IsConnected() || !element.NodeDocument().Part(dom::DocumentSlot::kLayoutEngine)) return nullptr;
  ViewportOf(element.NodeDocument());
  if (!Box::Of(element) && css::StyleOf(element) && css::IsInSkippedContent(element)) {
    LayoutEngine::From(element.NodeDocument()).RevealSkippedContent();
    ViewportOf(element.NodeDocument());
  }
  Box* box = Box::Of(element);
  return box && IsPlaced(*box) ? box : nullptr;
}

DomRect& GetBoundingClientRect(dom::Element& element) {
  const Box* box = PlacedBoxOf(element);
  if (DomRect* rect = box ? nullptr : ClientRectOfSvg(element)) return *rect;
  return box ? ToClientRect(*box, BoundsOf(RectsInContainer(*box))) : *Make<DomRect>(0, 0, 0, 0);
}

DomRectList& GetClientRects(dom::Element& element) {
  auto* list = Make<DomRectList>();
  if (const Box* box = PlacedBoxOf(element)) {
    for (const LayoutRect& rect : RectsInContainer(*box)) list->Append(ToClientRect(*box, rect));
  } else if (DomRect* rect = ClientRectOfSvg(element)) {
    list->Append(*rect);
  }
  return *list;
}

// https://drafts.csswg.org/cssom-view/#dom-htmlelement-offsetparent
bool CheckVisibility(dom::Element& element, const VisibilityChecks& checks) {
  if (!element.IsConnected()) return false;
  const css::StylePtr style =
      css::StyleEngine::From(element.NodeDocument()).ComputedStyleOf(element, css::PseudoElement::kNone);
  if (!css::StyleOf(element) || css::IsInSkippedContent(element) || style->display >= css::Display::kContents)
    return false;
  for (const dom::Element* at = &element; checks.opacity && at; at = dom::flat_tree::ParentElement(*at)) {
    if (css::StyleOf(*at)->opacity == 0) return false;
  }
  return !checks.visibility || style->visibility == css::Visibility::kVisible;
}

dom::Element* OffsetParent(dom::Element& element) {
  const Box* box = PlacedBoxOf(element);
  if (!box || box->Role() == BoxRole::kRoot || box->Role() == BoxRole::kBody) return nullptr;
  const bool is_fixed = box->Style().position == css::Position::kFixed;
  for (const Box* above = box->Parent(); above; above = above->Parent()) {
    dom::Element* candidate = above->GetElement();
    if (!candidate || &dom::Retarget(*candidate, &element) != candidate) continue;
    if (above->HasTransform()) return candidate;
    if (is_fixed) continue;
    const bool is_table_part =
        candidate->IsHtml("td"_name) || candidate->IsHtml("th"_name) || candidate->IsHtml("table"_name);
    if (above->Style().IsPositioned() || above->Role() == BoxRole::kBody ||
        (is_table_part && !box->Style().IsPositioned())) {
      return candidate;
    }
  }
  return nullptr;
}

int OffsetLeft(dom::Element& element) { return OffsetFromParent(element).x.Round(); }
int OffsetTop(dom::Element& element) { return OffsetFromParent(element).y.Round(); }
int OffsetWidth(dom::Element& element) { return OffsetRect(element).width.Round(); }
int OffsetHeight(dom::Element& element) { return OffsetRect(element).height.Round(); }

int ClientLeft(dom::Element& element) {
  const Box* box = PlacedBoxOf(element);
  return box && !box->LivesOnLines() ? box->placement.fragment->border.left.Round() : 0;
}

int ClientTop(dom::Element& element) {
  const Box* box = PlacedBoxOf(element);
  return box && !box->LivesOnLines() ? box->placement.fragment->border.top.Round() : 0;
}

int ClientWidth(dom::Element& element) {
  const Fragment* fragment = ScrollingFragmentOf(element);
  return fragment ? fragment->PaddingBox().width.Round() : 0;
}

int ClientHeight(dom::Element& element) {
  const Fragment* fragment = ScrollingFragmentOf(element);
  return fragment ? fragment->PaddingBox().height.Round() : 0;
}

int ScrollWidth(dom::Element& element) {
  const Fragment* fragment = ScrollingFragmentOf(element);
  return fragment ? (fragment->PaddingBox().width + ScrollRange(*fragment).width).Round() : 0;
}

int ScrollHeight(dom::Element& element) {
  const Fragment* fragment = ScrollingFragmentOf(element);
  return fragment ? (fragment->PaddingBox().height + ScrollRange(*fragment).height).Round() : 0;
}

double ScrollLeft(dom::Element& element) {
  const Box* box = ScrollingBoxOf(element);
  return box ? box->placement.scroll.x.ToDouble() : 0;
}

double ScrollTop(dom::Element& element) {
  const Box* box = ScrollingBoxOf(element);
  return box ? box->placement.scroll.y.ToDouble() : 0;
}

void SetScrollLeft(dom::Element& element, double left) { ScrollTo(element, {left, std::nullopt}); }
void SetScrollTop(dom::Element& element, double top) { ScrollTo(element, {std::nullopt, top}); }
void ScrollTo(dom::Element& element, const ScrollToOptions& options) {
  ScrollBox(ScrollingBoxOf(element), options, false);
}
void ScrollBy(dom::Element& element, const ScrollToOptions& options) {
  ScrollBox(ScrollingBoxOf(element), options, true);
}

// https://drafts.csswg.org/cssom-view/#scroll-a-target-into-view
void ScrollIntoView(dom::Element& element, const ScrollIntoViewOptions& options) {
  const Box* box = PlacedBoxOf(element);
  if (!box) return;
  const auto [top, right, bottom, left] = box->Style().scroll_margin;
  const LayoutRect target = BoundsOf(RectsInContainer(*box))
                                .Inset({LayoutUnit::From(-top), LayoutUnit::From(-right), LayoutUnit::From(-bottom),
                                        LayoutUnit::From(-left)});
  if (!IsFixedToViewport(*box)) ScrollTargetIntoView(*box->placement.container, target, options);
}

void ScrollIntoViewIfNeeded(dom::Element& element) {
  using enum ScrollLogicalPosition;
  const DomRect& before = GetBoundingClientRect(element);
  ScrollIntoView(element, {kNearest, kNearest});
  const DomRect& after = GetBoundingClientRect(element);
  ScrollIntoView(element, {before.Y() == after.Y() ? kNearest : kCenter, before.X() == after.X() ? kNearest : kCenter});
}

void ScrollRectIntoView(const Box& container, const LayoutRect& rect) {
  ScrollTargetIntoView(const_cast<Box&>(container), rect, {.block = ScrollLogicalPosition::kNearest});
}

int InnerWidth(dom::Document& document) { return static_cast<int>(LayoutEngine::From(document).ViewportSize().width); }
int InnerHeight(dom::Document& document) {
  return static_cast<int>(LayoutEngine::From(document).ViewportSize().height);
}
double ScrollX(dom::Document& document) { return ViewportOf(document).placement.scroll.x.ToDouble(); }
double ScrollY(dom::Document& document) { return ViewportOf(document).placement.scroll.y.ToDouble(); }

void ScrollViewportTo(dom::Document& document, const ScrollToOptions& options) {
  ScrollBox(&ViewportOf(document), options, false);
}

void ScrollViewportBy(dom::Document& document, const ScrollToOptions& options) {
  ScrollBox(&ViewportOf(document), options, true);
}

void RunScrollSteps(dom::Document& document) { LayoutEngine::From(document).FireScrollEvents(); }

// https://drafts.csswg.org/cssom-view/#dom-document-scrollingelement
dom::Element* ScrollingElement(dom::Document& document) {
  if (!document.InQuirksMode()) return document.DocumentElement();
  dom::Element* body = document.Body();
  const Box* box = body ? PlacedBoxOf(*body) : nullptr;
  return box && box->IsScrollContainer() ? nullptr : body;
}

dom::Element* ElementFromPoint(dom::Node& root, double x, double y) {
  dom::Document& document = root.NodeDocument();
  dom::Element* element = InnermostElementAt(document, x, y);
  return element ? dom::As<dom::Element>(&dom::Retarget(*element, &root)) : nullptr;
}

std::vector<dom::Element*> ElementsFromPoint(dom::Node& root, double x, double y) {
  dom::Document& document = root.NodeDocument();
  std::vector<dom::Element*> elements;
  if (!InnermostElementAt(document, x, y)) return elements;
  const auto add = [&](dom::Element* element) {
    if (element) element = dom::As<dom::Element>(&dom::Retarget(*element, &root));
    if (element && (elements.empty() || elements.back() != element)) elements.push_back(element);
  };
  const Box& viewport = ViewportOf(document);
  HitTest(viewport, Offset{LayoutUnit::From(x), LayoutUnit::From(y)} + viewport.placement.scroll,
          [&add](const Box& hit) {
            const Box* box = &hit;
            while (box->Parent() && !box->GetElement()) box = box->Parent();
            add(box->GetElement());
            return false;
          });
  add(document.DocumentElement());
  return elements;
}

dom::Element* InnermostElementAt(dom::Document& document, double x, double y) {
  if (!document.Part(dom::DocumentSlot::kLayoutEngine)) return nullptr;
  const Box& viewport = ViewportOf(document);
  const Offset point{LayoutUnit::From(x), LayoutUnit::From(y)};
  if (!viewport.placement.fragment->BorderBox().Contains(point)) return nullptr;
  for (const Box* box = HitTest(viewport, point + viewport.placement.scroll); box; box = box->Parent()) {
    if (dom::Element* element = box->GetElement()) return element;
  }
  return document.DocumentElement();
}

}  // namespace bulkhead::layout
