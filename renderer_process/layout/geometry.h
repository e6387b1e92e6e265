#pragma once

#include <optional>
#include <vector>

#include "renderer_process/layout/dom_rect.h"

namespace bulkhead::dom {
class Document;
class Element;
class Node;
}  // namespace bulkhead::dom

// What script can ask about layout: https://drafts.csswg.org/cssom-view/. Each function updates layout first.
namespace bulkhead::layout {

class Box;
struct LayoutRect;

// Null if the element is not rendered.
Box* PlacedBoxOf(dom::Element& element);

DomRect& GetBoundingClientRect(dom::Element& element);
DomRectList& GetClientRects(dom::Element& element);

// https://drafts.csswg.org/cssom-view/#dom-element-checkvisibility
struct VisibilityChecks {
  bool opacity = false;
  bool visibility = false;
};
bool CheckVisibility(dom::Element& element, const VisibilityChecks& checks);

dom::Element* OffsetParent(dom::Element& element);
int OffsetLeft(dom::Element& element);
int OffsetTop(dom::Element& element);
int OffsetWidth(dom::Element& element);
int OffsetHeight(dom::Element& element);

int ClientLeft(dom::Element& element);
int ClientTop(dom::Element& element);
int ClientWidth(dom::Element& element);
int ClientHeight(dom::Element& element);

int ScrollWidth(dom::Element& element);
int ScrollHeight(dom::Element& element);
double ScrollLeft(dom::Element& element);
double ScrollTop(dom::Element& element);
void SetScrollLeft(dom::Element& element, double left);
void SetScrollTop(dom::Element& element, double top);

// An absent coordinate stays as it is. Scrolling is always instant.
struct ScrollToOptions {
  std::optional<double> left;
  std::optional<double> top;
};
void ScrollTo(dom::Element& element, const ScrollToOptions& options);
void ScrollBy(dom::Element& element, const ScrollToOptions& options);

enum class ScrollLogicalPosition { kStart, kCenter, kEnd, kNearest };
struct ScrollIntoViewOptions {
  ScrollLogicalPosition block = ScrollLogicalPosition::kStart;
  ScrollLogicalPosition inline_position = ScrollLogicalPosition::kNearest;
};
void ScrollIntoView(dom::Element& element, const ScrollIntoViewOptions& options);
// What has to move at all goes to the middle.
void ScrollIntoViewIfNeeded(dom::Element& element);
// By the least distance. `rect` is in the content of `container`.
void ScrollRectIntoView(const Box& container, const LayoutRect& rect);

// The window's members of the same names.
int InnerWidth(dom::Document& document);
int InnerHeight(dom::Document& document);
double ScrollX(dom::Document& document);
double ScrollY(dom::Document& document);
void ScrollViewportTo(dom::Document& document, const ScrollToOptions& options);
void ScrollViewportBy(dom::Document& document, const ScrollToOptions& options);

// https://drafts.csswg.org/cssom-view/#document-run-the-scroll-steps, a step of "update the rendering": fires
// `scroll` at whatever has scrolled since the last frame.
void RunScrollSteps(dom::Document& document);

dom::Element* ScrollingElement(dom::Document& document);
// `root` is a document or a shadow root, which is told nothing of the trees inside it.
dom::Element* ElementFromPoint(dom::Node& root, double x, double y);
std::vector<dom::Element*> ElementsFromPoint(dom::Node& root, double x, double y);

// The same, but it may be in any shadow tree.
dom::Element* InnermostElementAt(dom::Document& document, double x, double y);

}  // namespace bulkhead::layout
