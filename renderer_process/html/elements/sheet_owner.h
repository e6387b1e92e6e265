#pragma once

#include <optional>

#include "base/url/url.h"
#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/element.h"

namespace bulkhead::html {

class HtmlDocument;

// Hands the style sheet of a <style>, a <link> or an <?xml-stylesheet?> to the style engine, and holds up what must
// wait until it has loaded: the load event always, and scripts and rendering if the parser made the element. Parsing
// never waits. https://html.spec.whatwg.org/#interactions-of-styling-and-scripting
class SheetOwner final : public GcObject {
 public:
  explicit SheetOwner(dom::Node& node) : node_(&node) {}

  void Trace(Visitor* visitor) const override;

  void SetFromChildText(bool parser_inserted);
  void SetFromUrl(const Url& url, bool parser_inserted);
  void MediaChanged();
  // False if the owner has moved to another tree, where the sheet must be set anew.
  bool FollowMove();
  void Clear();

 private:
  css::StyleEngine::SheetCallback BeginLoading(bool parser_inserted);
  void EndLoading();

  Member<dom::Node> node_;
  Member<dom::Node> root_;  // Of the tree that has the sheet.
  bool has_sheet_ = false;
  bool loading_ = false;
  bool blocks_scripts_ = false;
  bool blocks_rendering_ = false;
};

}  // namespace bulkhead::html
