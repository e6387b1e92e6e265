#pragma once

#include <cstdint>

#include "renderer_process/dom/navigable.h"
#include "renderer_process/html/elements/named_element.h"

namespace bulkhead::html {

// An element that may have a frame inside it.
// https://html.spec.whatwg.org/multipage/document-sequences.html#navigable-container
class NavigableContainer : public NamedElement {
 public:
  using NamedElement::NamedElement;

  static bool IsInstance(const dom::Node& node) {
    return dom::IsHtml(&node, "iframe"_name) || dom::IsHtml(&node, "frame"_name) || dom::IsHtml(&node, "embed"_name) ||
           dom::IsHtml(&node, "object"_name);
  }
  void Trace(Visitor* visitor) const override;

  dom::Navigable* ContentFrame() const { return content_ && content_->Id() ? content_.Get() : nullptr; }
  // 0 if there is no frame.
  uint32_t ContentFrameId() const { return content_ ? content_->Id() : 0; }
  // Whatever its origin. Null if it is in another renderer.
  dom::Document* LocalContentDocument() const { return content_ ? content_->LocalDocument() : nullptr; }

 protected:
  void RemovedFromDocument() override;

  void CreateContentFrame(const dom::ChildFrameSettings& settings, bool will_navigate);
  void DestroyContentFrame();
  void Load(dom::NavigationParams params);

 private:
  Member<dom::Navigable> content_;
};

}  // namespace bulkhead::html
