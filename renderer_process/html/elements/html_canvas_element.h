#pragma once

#include <memory>

#include "base/geometry.h"
#include "renderer_process/html/elements/html_element.h"

namespace bulkhead::image {
class Image;
}

namespace bulkhead::html {

// What draws on a canvas, and holds its pixels.
class CanvasContext : public ScriptObject {
 public:
  // The canvas has been given a size, which clears it even if it is the same one.
  virtual void Reset() = 0;
  // The picture as it is now. Null if it is blank.
  virtual std::shared_ptr<const image::Image> Snapshot() = 0;
};

// https://html.spec.whatwg.org/multipage/canvas.html#the-canvas-element
class HtmlCanvasElement final : public HtmlElement {
 public:
  explicit HtmlCanvasElement(dom::Document& document) : HtmlElement(document, "canvas"_name) {}
  static bool IsInstance(const dom::Node& node) { return dom::IsHtml(&node, "canvas"_name); }
  void Trace(Visitor* visitor) const override;

  Size BitmapSize() const;
  CanvasContext* Context() const { return context_; }
  void SetContext(CanvasContext& context) { context_ = &context; }
  std::shared_ptr<const image::Image> Snapshot() const { return context_ ? context_->Snapshot() : nullptr; }

 private:
  void AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) override;

  Member<CanvasContext> context_;
};

}  // namespace bulkhead::html
