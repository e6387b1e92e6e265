#pragma once

#include "renderer_process/html/elements/navigable_container.h"

namespace bulkhead::html {

// <iframe> and <frame>. It has a frame for as long as it is in a document that has one.
// https://html.spec.whatwg.org/multipage/iframe-embed-object.html#the-iframe-element
class HtmlIframeElement final : public NavigableContainer {
 public:
  using NavigableContainer::NavigableContainer;

  static bool IsInstance(const dom::Node& node) {
    return dom::IsHtml(&node, "iframe"_name) || dom::IsHtml(&node, "frame"_name);
  }
  void BeginParsing(bool in_fragment) override { parser_inserted_ = !in_fragment; }
  void FinishParsing() override { parser_inserted_ = false; }

 private:
  void AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) override;
  void DidConnect() override;

  SandboxFlags Sandbox() const;
  dom::NavigationParams WantedContent() const;
  void FireInitialLoad();

  bool parser_inserted_ = false;
};

}  // namespace bulkhead::html
