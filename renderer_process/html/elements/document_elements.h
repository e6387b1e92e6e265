#pragma once

#include <utility>

#include "renderer_process/html/elements/html_element.h"
#include "renderer_process/loader/fetcher.h"

// The elements that say something about the document as a whole.
namespace bulkhead::html {

class HtmlDocument;

// <body> and <frameset>, some of whose handler attributes are the window's.
class HtmlBodyElement final : public HtmlElement {
 public:
  HtmlBodyElement(dom::Document& document, Atom local_name) : HtmlElement(document, std::move(local_name)) {
    WantTreeSteps();
  }

 private:
  void AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) override;
  void InsertedIntoDocument() override;
};

class HtmlTitleElement final : public HtmlElement {
 public:
  explicit HtmlTitleElement(dom::Document& document) : HtmlElement(document, "title"_name) { WantTreeSteps(); }

 private:
  void InsertedIntoDocument() override { ReportChange(); }
  void RemovedFromDocument() override { ReportChange(); }
  void ChildrenChanged(dom::ChildChange) override { ReportChange(); }
  void ReportChange();
};

class HtmlBaseElement final : public HtmlElement {
 public:
  explicit HtmlBaseElement(dom::Document& document) : HtmlElement(document, "base"_name) { WantTreeSteps(); }

 private:
  void AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) override;
  void InsertedIntoDocument() override { ReportChange(); }
  void RemovedFromDocument() override { ReportChange(); }
  void ReportChange();
};

// Of the pragmas it acts on "refresh" and "content-security-policy". The decoder has read the encoding long before.
class HtmlMetaElement final : public HtmlElement {
 public:
  explicit HtmlMetaElement(dom::Document& document) : HtmlElement(document, "meta"_name) { WantTreeSteps(); }

 private:
  void DidConnect() override;
};

// For the pragma and for the header. https://html.spec.whatwg.org/#shared-declarative-refresh-steps
void ApplyRefresh(HtmlDocument& document, std::string_view content);

// Takes the attributes of a <meta>, which are null if absent. https://html.spec.whatwg.org/#meta-referrer
void ApplyReferrerMeta(loader::Fetcher& fetcher, const DomString* name, const DomString* content);

}  // namespace bulkhead::html
