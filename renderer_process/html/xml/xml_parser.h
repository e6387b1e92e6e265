#pragma once

#include <expected>
#include <string>
#include <string_view>

#include "renderer_process/dom/document.h"
#include "renderer_process/html/parser/document_parser.h"
#include "renderer_process/html/xml/xml_reader.h"
#include "renderer_process/platform/dom_error.h"

namespace bulkhead::html {

class HtmlDocument;
class XmlTreeBuilder;

// Fills an empty document that has no host. The error has the line and the column. Without `encoding`, the bytes
// declare their own.
std::expected<void, std::string> ParseXml(std::string_view bytes, dom::Document& document,
                                          const char* encoding = nullptr);

// https://html.spec.whatwg.org/#xml-fragment-parsing-algorithm
DomResult<dom::DocumentFragment*> ParseXmlFragment(dom::Element& context, DomStringView markup);

// Builds a frame's XML document as its text arrives. What precedes an error stays, below a message.
// https://html.spec.whatwg.org/#parsing-xhtml-documents
class XmlParser final : public DocumentParser {
 public:
  explicit XmlParser(HtmlDocument& document);
  void Trace(Visitor* visitor) const override;

  void Append(DomStringView text) override;
  void Finish() override;
  void Abort() override;
  void Resume() override;
  HtmlDocument& GetDocument() const override { return *document_; }
  size_t ScriptNestingLevel() const override { return 1; }

 private:
  // False if it must wait.
  bool Step();
  void ShowError(const DomString& message);

  Member<HtmlDocument> document_;
  XmlReader reader_;
  Member<XmlTreeBuilder> builder_;
  TextPosition script_position_;
  bool input_ended_ = false;
  bool running_ = false;
  bool stopped_ = false;
};

}  // namespace bulkhead::html
