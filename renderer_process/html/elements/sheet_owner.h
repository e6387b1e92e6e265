#pragma once

#include <optional>

#include "base/url/url.h"
#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/element.h"

namespace bulkhead::html {

class HtmlDocument;

// Hands the style sheet of a <style> or a <link> to the style engine, and holds up what must wait until it has loaded:
// the load event always, and scripts and rendering if the parser made the element. Parsing never waits.
// https://html.spec.whatwg.org/#interactions-of-styling-and-scripting
class SheetOwner final : public GcObject {
 public:
  explicit SheetOwner(dom::Element& element) : element_(&element) {}

  void Trace(Visitor* visitor) const override;

  void SetFromChildText(bool parser_inserted);
  void SetFromUrl(const Url& url, bool parser_inserted);
  void MediaChanged();
  void Clear();

 private:
  css::StyleEngine::SheetCallback BeginLoading(bool parser_inserted);
  void EndLoading();

  Member<dom::Element> element_;
  bool has_sheet_ = false;
  bool loading_ = false;
  bool blocks_scripts_ = false;
  bool blocks_rendering_ = false;
};

}  // namespace bulkhead::html
