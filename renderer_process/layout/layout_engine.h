#pragma once

#include <vector>

#include "base/geometry.h"
#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/document_observer.h"
#include "renderer_process/layout/tree/box_tree.h"
#include "renderer_process/platform/heap.h"

namespace bulkhead::layout {

// Keeps one document's boxes and fragments in step with its DOM and style. It needs a text::FontCache on its thread.
class LayoutEngine final : public GcObject, dom::DocumentObserver, css::StyleClient {
 public:
  // Made on first use. Call it when a frame's document is created, so that style can ask for font metrics.
  static LayoutEngine& From(dom::Document& document);

  explicit LayoutEngine(dom::Document& document);
  void Trace(Visitor* visitor) const override;

  // Also tells the style engine.
  void SetViewport(SizeF size);
  SizeF ViewportSize() const { return viewport_size_; }
  // For an orthogonal flow, which then has to be laid out again when it changes.
  SizeF ViewportSizeForLines() {
    has_orthogonal_flows_ = true;
    return viewport_size_;
  }

  // Updates style, then the boxes, then the fragments: each only where something has changed. Returns the viewport's
  // box. Boxes and fragments may be read only from then until the next change to the document.
  Box& UpdateLayout();
  // Lets the next update lay out what is in closed <details> and the like.
  void RevealSkippedContent() { tree_.RevealSkippedContent(); }

  // Whether anything has changed or scrolled since the last paint::PaintDocument. It is exact after UpdateLayout.
  bool NeedsPaint() const { return needs_paint_; }
  void DidPaint() { needs_paint_ = false; }

  // Scrolls a scroll container, or the viewport, as near to `position` as its content allows.
  void Scroll(Box& box, Offset position);
  // Fires `scroll` at whatever has scrolled since the last call.
  void FireScrollEvents();
  // It grows whenever anything scrolls.
  uint64_t ScrollCount() const { return scroll_count_; }

 private:
  void NodeInserted(dom::Node& node) override;
  void NodeWillBeRemoved(dom::Node& node) override;
  void NodeEnteredFlatTree(dom::Node& node) override { NodeInserted(node); }
  void NodeWillLeaveFlatTree(dom::Node& node) override;
  void TextChanged(dom::CharacterData& node) override;
  void AttributeChanged(dom::Element& element, const Atom& name, const DomString*, const DomString*) override;
  void ElementStateChanged(dom::Element& element) override;
  void ElementContentChanged(dom::Element& element) override;

  void StyleChanged(dom::Element& element, css::Stage stage) override;
  void StyleImageLoaded(css::Stage stage) override;
  css::FontUnits FontUnitsOf(const css::ComputedStyle& style) override;
  std::optional<css::UsedBox> UsedBoxOf(dom::Element& element) override;
  void SettleContainers() override { UpdateLayout(); }

  // Returns the boxes whose scroll bars may no longer fit.
  std::vector<Box*> LayOutOnce();
  bool ReportContainerSizes();
  void ChildListChanged(const dom::Node& child);
  void RequestPaint();
  void AdoptPrincipalWritingMode();

  Member<dom::Document> document_;
  BoxTree tree_;
  SizeF viewport_size_;
  std::vector<Member<dom::Node>> scrolled_;
  std::vector<Member<dom::Node>> scrolling_;  // Those that are owed a `scrollend`.
  uint64_t scroll_count_ = 0;
  bool needs_paint_ = true;
  bool has_orthogonal_flows_ = false;
};

}  // namespace bulkhead::layout
