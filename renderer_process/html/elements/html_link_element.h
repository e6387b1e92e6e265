#pragma once

#include <memory>
#include <optional>
#include <span>

#include "base/url/url.h"
#include "renderer_process/html/elements/html_element.h"
#include "renderer_process/loader/fetcher.h"

namespace bulkhead::html {

class SheetOwner;

// These take a <link>'s attributes.
// Whether it names a style sheet that applies without the user choosing it.
bool IsStyleSheetLink(std::span<const dom::Attribute> link);
// Absent unless it asks for a preload of a kind that we use. https://html.spec.whatwg.org/#link-type-preload
std::optional<loader::Request> PreloadRequestOf(std::span<const dom::Attribute> link, const Url& url);

// Loads style sheets, and preloads. https://html.spec.whatwg.org/#the-link-element
class HtmlLinkElement final : public HtmlElement {
 public:
  explicit HtmlLinkElement(dom::Document& document) : HtmlElement(document, "link"_name) { WantTreeSteps(); }
  ~HtmlLinkElement() override;

  void Trace(Visitor* visitor) const override;
  void BeginParsing(bool in_fragment) override { parser_inserted_ = !in_fragment; }
  void FinishParsing() override { parser_inserted_ = false; }

 private:
  void AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) override;
  void InsertedIntoDocument() override { Update(); }
  void Moved() override;
  void RemovedFromDocument() override { Update(); }
  void Update();
  void Preload(loader::Request request);

  bool parser_inserted_ = false;
  bool is_explicitly_enabled_ = false;  // Its `disabled` has been taken away, which is how a page switches themes.
  Member<SheetOwner> sheet_;
  std::unique_ptr<loader::FetchHandle> preload_;
};

}  // namespace bulkhead::html
