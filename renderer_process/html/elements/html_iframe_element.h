#pragma once

#include <cstdint>
#include <optional>

#include "renderer_process/dom/navigable.h"
#include "renderer_process/html/elements/html_element.h"

namespace bulkhead::html {

// <iframe> and <frame>. It has a frame for as long as it is in a document that has one.
// https://html.spec.whatwg.org/multipage/iframe-embed-object.html#the-iframe-element
class HtmlIframeElement final : public HtmlElement {
 public:
  HtmlIframeElement(dom::Document& document, const Atom& local_name);

  static bool IsInstance(const dom::Node& node) {
    return dom::IsHtml(&node, "iframe"_name) || dom::IsHtml(&node, "frame"_name);
  }
  void Trace(Visitor* visitor) const override;
  void BeginParsing(bool in_fragment) override { parser_inserted_ = !in_fragment; }
  void FinishParsing() override { parser_inserted_ = false; }

  dom::Navigable* ContentFrame() const { return content_ && content_->Id() ? content_.Get() : nullptr; }
  // 0 if there is no frame.
  uint32_t ContentFrameId() const { return content_ ? content_->Id() : 0; }
  // Whatever its origin. Null if it is in another renderer.
  dom::Document* LocalContentDocument() const { return content_ ? content_->LocalDocument() : nullptr; }

 private:
  void AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) override;
  void DidConnect() override;
  void RemovedFromDocument() override;

  SandboxFlags Sandbox() const;
  dom::NavigationParams WantedContent() const;
  void Load(dom::NavigationParams params);
  void FireInitialLoad();

  bool parser_inserted_ = false;
  Member<dom::Navigable> content_;
};

}  // namespace bulkhead::html
